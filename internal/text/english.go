package text

import "sync"

var englishLists = sync.OnceValue(func() map[string]entry {
	return buildLists(map[Modal]string{
		Shall:  "shall shan",
		Must:   "must mustn",
		Should: "should shouldn ought",
		May:    "may",
		Will:   "will",
		Can:    "can cannot",
		Would:  "would could might wouldn couldn",
	}, map[Cue]string{
		Stop: `a an the this that these those it its they them their there he she his her we our you your i
			of in on at by for from with to into onto as than and or but so also such which who whom whose what
			is are was were be been being am has have had do does did any all each both other some`,
		Negation: "not no never neither nor none cannot without",
		Trigger: `note notes rationale comment comments remark remarks example examples explanation hint tip
			discussion background justification guidance informative info nb`,
		Unit: units + ` second seconds millisecond milliseconds microseconds minute minutes hour hours day days week weeks
			month months year years meter meters metre metres feet degree degrees percent volt volts watt watts`,
		Conditional: "if when whenever unless while until once",
		Subordinate: "which who whose because although though since whereas whether where",
		Be:          "is are was were be been being am",
		Have:        "has have had",
		Passive:     "is are was were be been being",
		To:          "to",
		Obliged:     "required requires need needs obliged mandatory prohibited forbidden recommended optional responsible permitted allowed",
		Following:   "following follows below including include includes",
		Example:     "example examples instance eg illustrates illustrated",
		Reference:   "see figure fig table section sections chapter appendix annex document clause page described describes shows shown refer",
		Person:      "we our us you your i",
		Pointer:     "this these it they that such those",
		Hedge:       "typically often usually generally commonly sometimes likely probably currently however many some",
		Reason:      "because therefore thus hence since reason purpose intended helps",
		Limit:       "maximum minimum max least most within exceed only always every",
		Joiner:      "and or",
		Normative:   "requirement requirements normative constraints criteria rules controls obligations conformance shall functional",
		Informative: `introduction overview scope purpose background references reference glossary terms definitions terminology abbreviations
			acronyms example examples rationale notes guidance discussion informative history revision revisions changes changelog
			contents foreword preface abstract acknowledgements acknowledgments bibliography motivation summary conventions objective objectives
			audience license copyright intent`,
		Attribute: "priority status source verification author version date id name title category type owner",
	})
})
