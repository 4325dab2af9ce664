package cell

import (
	"regexp"
	"strings"
	"sync"
)

const rater = `rater|subject|subj|sub|participant|ppt|observer|judge|respondent|worker|user|annotator|coder`

// What titles and labels commonly mean. They only settle what the cells and the options leave open.
var (
	ImageTitle = titles(`(input |spreadsheet )?` +
		`(image|img|file|photo|picture|pic|stimulus|stimuli|stim|face|painting|item)s?` +
		` ?(name|id|file|path|filename|url|no|nr|number)?|name|path`)
	RaterTitle = titles(`(` + rater + `) ?(private |public )?(id|nr|no|num|number|code|name)?` +
		`|(prolific )?pid|prolific id|(response|run) ?id`)
	// PersonTitle names the raters if its cells behave like them.
	PersonTitle = titles(`(your |first |full )?name|id|code|initials|who|person|e ?mail( address)?` +
		`|(pp|vp)( ?(code|id|nr))?|sheet p|(session|submission|uu?|.* (` + rater + `)) ?id`)
	// R and pandas leave the title of their row numbers blank, and invent one on reading them back.
	CounterTitle = titles(`|x|unnamed 0|#|(.* )?row|index|order|block|session|fold|trial|position|attempt|count \D+` +
		`|(trial|row|event|block|screen) ?(index|no|nr|num|number|id)|.*this(rep|trial)?n|.*thisindex|.* (ran|order)`)
	IDTitle   = titles(`id|no|nr|number`)
	TimeTitle = titles(`(.* )?(rt|duration|latency|started|stopped|click|page submit|elapsed|onset|offset)` +
		`|.*(date|timestamp|seconds\)?)|.+time|time .+|.*thisrow t`)
	// OtherTitle is a number about an image or a trial that is not its rating.
	OtherTitle = titles(`(.* )?(age|year|time|width|height|sd|std|stdev|se|sem|variance|n|count|votes|raters|id` +
		`|sex|gender|group|category|condition|framerate|version|slider start|hitid|total (responses|correct))` +
		`|(sd|se|n) .*|rater \D.*`)
	RatingTitle  = titles(`(mean |average )?(rating|score)`)
	AnswerTitle  = titles(`(.* )?(response|keys)|answer( .*)?`)
	KeyCodeTitle = titles(`key ?(press|code)`)
	// LoopTitle is the counter that PsychoPy fills in for the trials of one loop.
	LoopTitle = titles(`.+ thisn`)
	// NumberedRater is one of a run of columns that hold one rater each, and PointTitle one that might count votes.
	NumberedRater = titles(`(` + rater + `|rating|r|s|p|x)? ?\d+`)
	PointTitle    = titles(`(rating|r|s|x)? ?\d+`)
	// CountTitle is one of a run of columns that count the votes for one point of a scale each.
	CountTitle   = titles(`(n|num|votes?|counts?|freq|frequency)( of| for)? ?\d+|\d+ ?(stars?|votes|count)`)
	SummaryLabel = titles(`(grand )?(means?|average|avg|median|totals?|sum|sd|std|stdev|min|max)`)
	// NumbersOtherThings are the words before or after a number that is not an image's, as in Q7 or 7_Q3.
	NumbersOtherThings = titles(`(.* )?(q|qid|question|v|var|column|trial|block|rater|subject|participant|r|s|p)( .*)?`)
	// QuestionTitle says what was asked, and StageTitle in which part of an experiment.
	QuestionTitle = titles(`(input )?(trait|question|dimension|attribute|adjective|scale|measure|judge?ment|prompt` +
		`|task|variable)( ?(name|type|id|text))?|(trial|rating|zone) ?type`)
	StageTitle = titles(`.*(status|type|channel)|phase|part|stage|block|display|screen( name)?|zone name` +
		`|cond(ition)?|task|json key`)
	// TraitLabel is what pictures are commonly rated for, and shows a column of questions whatever its title.
	TraitLabel = titles(`(.* )?(attractive(ness)?|attr|beauty|beautiful|liking|(un)?trustworth(y|iness)|trust` +
		`|dominan(t|ce)|competen(t|ce)|valence|arousal|typical(ity)?|distinctive(ness)?|familiar(ity)?` +
		`|complex(ity)?|interest(ing)?|pleasant(ness)?|(masculin|feminin)(e|ity))( .*)?`)
	// RepeatTitle counts the times that an image was shown.
	RepeatTitle = titles(`(ses(sion)?|block|rep|repeat|repetition|run|round|pass|wave|time|timepoint|occasion|day` +
		`|presentation|showing|trial)( ?(index|no|nr|num|number))?|.*thisrepn`)
	RepeatLabel = titles(`(session|block|rep|run|round|wave|time|day|[stbr])? ?\d+( 0)?|(re)?test|first|second|third`)
	// AsideLabel marks a row that is not meant to count, and so does a YesLabel under an AsideTitle.
	AsideLabel = titles(`rejected|returned|timed out|excluded?|(survey )?preview|(survey|distribution channel) test` +
		`|spam|(.* )?(prac(trials|loop)?( .*)?|practi[cs]e.*)|training|catch|attention( check)?` +
		`|demos?|examples?|warm ?up|tutorial`)
	AsideTitle = titles(`(is ?)?(excluded?|reject(ed)?|practice)`)
	YesLabel   = titles(`1|true|yes|y|x`)
)

// titles returns a test of a whole title, in any letter case and with any punctuation. It
// remembers its answers, since each participant's file has the same titles.
func titles(pattern string) func(string) bool {
	expression := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(` + pattern + `)$`) })
	var known sync.Map
	return func(title string) bool {
		fits, seen := known.Load(title)
		if !seen {
			fits = len(title) < 100 && expression().MatchString(PlainTitle(title))
			known.Store(title, fits)
		}
		return fits == true
	}
}

// PlainTitle takes away letter case and punctuation, in which Conv1.1 and conv1_1 differ.
func PlainTitle(title string) string {
	isPunctuation := func(r rune) bool { return strings.ContainsRune(" ._-:", r) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(title), isPunctuation), " ")
}

// IsBookkeeping tells whether a title is that of a number which is no rating.
func IsBookkeeping(title string) bool {
	return CounterTitle(title) || RepeatTitle(title) || IDTitle(title) || RaterTitle(title) || TimeTitle(title) ||
		OtherTitle(title)
}
