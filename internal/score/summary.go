package score

// A Class holds the figures of one label.
type Class struct {
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
}

// Rates are the figures that follow from a confusion matrix.
type Rates struct {
	Accuracy    float64 `json:"accuracy"`
	MacroF1     float64 `json:"macro_f1"`
	Requirement Class   `json:"requirement"`
	Information Class   `json:"information"`
}

// Rates returns the figures of c.
func (c Confusion) Rates() Rates {
	class := func(c Confusion) Class { return Class{c.Precision(), c.Recall(), c.F1()} }
	return Rates{c.Accuracy(), c.MacroF1(), class(c), class(c.Information())}
}

// Plus returns the matrix of the answers in both c and d.
func (c Confusion) Plus(d Confusion) Confusion {
	return Confusion{c.Hits + d.Hits, c.Misses + d.Misses, c.FalseAlarms + d.FalseAlarms, c.Rejections + d.Rejections}
}

// A Summary holds all figures of some answers.
type Summary struct {
	Rates
	PrecisionAt95    float64 `json:"precision_at_95_recall"`
	CalibrationError float64 `json:"calibration_error"`
	// LowConfidence is the share that is flagged, and RestRight the accuracy of the others.
	LowConfidence float64 `json:"low_confidence"`
	RestRight     float64 `json:"rest_right"`
}

// Summarise returns the figures of answers.
func Summarise(answers []Answer) Summary {
	all := Count(answers)
	s := Summary{Rates: all.Rates(), PrecisionAt95: Rank(answers).PrecisionAt95([]int{1}, all), CalibrationError: CalibrationError(answers)}
	s.LowConfidence, s.RestRight = Flagged(answers)
	return s
}

// Mean returns the mean of each figure.
func Mean(summaries []Summary) (mean Summary) {
	sums := mean.figures()
	for _, s := range summaries {
		for i, figure := range s.figures() {
			*sums[i] += *figure / float64(len(summaries))
		}
	}
	return mean
}

func (s *Summary) figures() []*float64 {
	r, i := &s.Requirement, &s.Information
	return []*float64{
		&s.Accuracy, &s.MacroF1, &r.Precision, &r.Recall, &r.F1, &i.Precision, &i.Recall, &i.F1,
		&s.PrecisionAt95, &s.CalibrationError, &s.LowConfidence, &s.RestRight,
	}
}
