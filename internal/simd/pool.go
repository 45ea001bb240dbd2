package simd

import "math"

// Pool finds, for each of len(best) filters, the window of width consecutive
// rows with the greatest sum. The window at t sums, for filter f,
//
//	rows[t+j][first+j*len(best)+f]  for j from 0 to width-1.
//
// best gets the sum and winners the first t that reaches it.
// There must be at least width rows, and width must be positive.
func Pool(best []float32, winners []int32, rows [][]float32, width, first int) {
	checkWindows(rows, width, first, len(best))
	pool(best, winners[:len(best):len(winners)], rows, width, first)
}

const (
	// PackedLanes is the number of 16-bit values in a word, lowest first.
	PackedLanes = 4
	// PackedFilters is the number of filters that PoolPacked takes in one pass.
	PackedFilters = 64
	// PackedMax is the greatest sum that PoolPacked can hold.
	PackedMax = math.MaxInt16

	packedWords = PackedFilters / PackedLanes
)

// PoolPacked is Pool, without winners, for rows of packed unsigned values.
// first counts words. len(best) must be a multiple of PackedFilters, and no
// window's sum may exceed PackedMax.
func PoolPacked(best []float32, rows [][]uint64, width, first int) {
	tapStep := len(best) / PackedLanes
	checkWindows(rows, width, first, tapStep)
	for f := 0; f < len(best); f += PackedFilters {
		poolPacked((*[PackedFilters]float32)(best[f:]), rows, width, first+f/PackedLanes, tapStep)
	}
}

// WinnersPacked returns the row at which the first best window starts, for each
// filter in the word first of packed rows. A filter's taps lie tapStep words apart.
func WinnersPacked(rows [][]uint64, width, first, tapStep int) [PackedLanes]int {
	var a, b, c, d uint64 // a sum, above the complement of its row
	for t := range len(rows) - width + 1 {
		var sums uint64
		for j, row := range rows[t : t+width] {
			sums += row[first+j*tapStep]
		}
		const top = 0xffff << 48
		at := uint64(^uint32(t))
		a, b, c, d = max(a, sums<<48|at), max(b, sums<<32&top|at), max(c, sums<<16&top|at), max(d, sums&top|at)
	}
	return [...]int{int(^uint32(a)), int(^uint32(b)), int(^uint32(c)), int(^uint32(d))}
}

// checkWindows makes the bounds checks that assembly leaves out.
func checkWindows[T any](rows [][]T, width, first, tapStep int) {
	_ = rows[width-1]
	for _, row := range rows {
		_ = row[first : first+width*tapStep : len(row)]
	}
}

func poolGo(best []float32, winners []int32, rows [][]float32, width, first int) {
	var buffer [64]float32
	for from := 0; from < len(best); from += len(buffer) {
		sums := buffer[:min(len(buffer), len(best)-from)]
		top, at := best[from:][:len(sums)], winners[from:][:len(sums)]
		for f := range sums {
			top[f], at[f] = -math.MaxFloat32, 0
		}
		for t := range len(rows) - width + 1 {
			copy(sums, rows[t][first+from:])
			for j := 1; j < width; j++ {
				axpyGo(sums, rows[t+j][first+from+j*len(best):], 1)
			}
			for f, sum := range sums {
				// Choosing between integers compiles to conditional moves.
				bits, winner, sumBits := math.Float32bits(top[f]), at[f], math.Float32bits(sum)
				if sum > top[f] {
					bits, winner = sumBits, int32(t)
				}
				top[f], at[f] = math.Float32frombits(bits), winner
			}
		}
	}
}

func poolPackedGo(best *[PackedFilters]float32, rows [][]uint64, width, first, tapStep int) {
	var top, buffer [packedWords]uint64
	for t := range len(rows) - width + 1 {
		sums := (*[packedWords]uint64)(rows[t][first:])
		for j := 1; j < width; j++ {
			tap := (*[packedWords]uint64)(rows[t+j][first+j*tapStep:])
			for i := 0; i < packedWords; i += 4 {
				buffer[i], buffer[i+1] = sums[i]+tap[i], sums[i+1]+tap[i+1]
				buffer[i+2], buffer[i+3] = sums[i+2]+tap[i+2], sums[i+3]+tap[i+3]
			}
			sums = &buffer
		}
		for i := 0; i < packedWords; i += 2 {
			top[i], top[i+1] = maxLanes(top[i], sums[i]), maxLanes(top[i+1], sums[i+1])
		}
	}
	for f := range best {
		best[f] = float32(lane(top[:], f))
	}
}

// lane returns value i of a packed row.
func lane(row []uint64, i int) int32 {
	return int32(uint16(row[uint(i)/PackedLanes] >> (uint(i) % PackedLanes * 16)))
}

// maxLanes returns the greater of each pair of 15-bit lanes.
func maxLanes(a, b uint64) uint64 {
	const high = 0x8000_8000_8000_8000
	difference := (a | high) - b
	ahead := difference & high // set where a >= b
	return b + difference&(ahead-ahead>>15)
}
