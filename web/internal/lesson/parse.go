package lesson

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"regroup/core/scenario"
	"regroup/core/sim"
	"regroup/web/internal/scene"
	"regroup/web/internal/text"
)

// Limits of the format. A file's size is limited as a scenario's is.
const (
	maxSteps      = 40
	maxVariants   = 12
	maxShown      = 4
	maxItems      = 20 // measures, checks or pointers in a step
	maxChoices    = 5  // answers, or columns
	maxCharacters = 1000
	maxNameLength = 60
	ownOrder      = 1000 // after the lessons that come with Regroup
)

// reader carries what later parts of a file may refer to.
type reader struct {
	*Lesson
	measures []string
}

// Parse reads a lesson from JSON in UTF-8 or UTF-16. Its error is an *Error.
func Parse(data []byte) (*Lesson, error) {
	root, err := readFile(data)
	if err != nil {
		return nil, err
	}
	if version := root.get("version"); version.count(Version) > Version {
		version.refuse("lesson-version", "version", version.raw(), "newest", strconv.Itoa(Version))
	}
	if root.get("topics") != nil && root.get("steps") == nil {
		root.refuse("lesson-is-scenario")
	}
	root.object("version! id! order chapter title! summary scenario! variants steps! try")
	r := &reader{Lesson: &Lesson{ID: root.get("id").name("-_"), Order: root.get("order").count(ownOrder), Source: root.file.text}}
	r.Chapter, r.Title, r.Summary = r.text(root.get("chapter")), r.text(root.get("title")), r.text(root.get("summary"))
	if root.file.err == nil {
		r.readVariants(root.get("scenario"), root.get("variants"))
	}
	for i, step := range root.get("steps").list(1, maxSteps) {
		if root.file.err == nil {
			r.readStep(step)
		}
		if quiz := step.get("quiz"); quiz != nil && i == len(root.get("steps").children)-1 {
			quiz.refuse("lesson-last-quiz")
		}
	}
	try := root.get("try")
	try.object("text! variant")
	r.Try = r.text(try.get("text"))
	variant := try.get("variant").choice(ids(r.Variants)...)
	if root.file.err != nil {
		return nil, root.file.err
	}
	r.TryVariant = r.Variants[max(0, variant)]
	return r.Lesson, nil
}

// name reads an id: ASCII letters, and after the first also digits and the given marks.
func (n *node) name(marks string) string {
	s := n.string()
	if n != nil && !isName(s, marks) {
		n.refuse("lesson-name", "name", s, "marks", marks)
	}
	return s
}

func isName(s, marks string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	return s != "" && len(s) <= maxNameLength && strings.Contains(letters, s[:1]) && strings.Trim(s, letters+"0123456789"+marks) == ""
}

func (r *reader) text(n *node) Text {
	if n == nil {
		return nil
	}
	t, templates := Text{}, []*node{n}
	if n.is('{') && len(n.children) > 0 {
		n.object("en ko")
		templates = n.children
	}
	for _, template := range templates {
		lang := template.key
		if template == n {
			lang = ""
		}
		t[lang] = template.string()
		for _, name := range text.Placeholders(t[lang]) {
			if !slices.Contains(r.measures, name) {
				template.refuse("lesson-placeholder", "name", name)
			}
		}
	}
	return t
}

func (r *reader) readVariants(base, variants *node) {
	// Blanks in front keep the lines and columns of an error those of the lesson's file.
	line, column := base.position()
	first := parseScenario(base, strings.Repeat("\n", line-1)+strings.Repeat(" ", column-1)+base.raw(), true)
	if variants == nil {
		r.Variants = []*Variant{{Scenario: first}}
	}
	for _, n := range variants.list(1, maxVariants) {
		n.object("id! label! scenario group producer")
		v := &Variant{ID: n.get("id").name("_"), Label: r.text(n.get("label"))}
		if slices.Contains(ids(r.Variants), v.ID) {
			n.refuse("taken", "name", v.ID)
		}
		if n.file.err == nil {
			v.Scenario = parseScenario(n, merge(base, n.get("scenario"), n), false)
		}
		r.Variants = append(r.Variants, v)
	}
}

func parseScenario(at *node, source string, positioned bool) *scenario.Scenario {
	s, err := scenario.Parse([]byte(source))
	if bad := (*scenario.Error)(nil); errors.As(err, &bad) {
		if !positioned {
			bad.Line = 0
		}
		at.blame(bad)
	}
	return s
}

// merge writes base with over's keys in place of its own, and objects merged key by key. At the top
// level, a variant's "group" and "producer" are then merged into every group and producer.
func merge(base, over, variant *node) string {
	if over != nil && !over.is('{') {
		over.want("object")
		return ""
	}
	if !base.is('{') {
		return base.raw()
	}
	var entries []string
	for _, entry := range slices.Concat(base.children, childrenOf(over)) {
		under, value := base.get(entry.key), over.get(entry.key)
		if under != nil && under != entry {
			continue
		}
		if value == nil {
			value = under
		}
		written := value.raw()
		if each := variant.get(strings.TrimSuffix(entry.key, "s")); each != nil && value.is('[') {
			var items []string
			for _, item := range value.children {
				items = append(items, merge(item, each, nil))
			}
			written = "[" + strings.Join(items, ",") + "]"
		} else if value != under && under.is('{') && value.is('{') {
			written = merge(under, value, nil)
		}
		entries = append(entries, strconv.Quote(entry.key)+":"+written)
	}
	return "{" + strings.Join(entries, ",") + "}"
}

func childrenOf(n *node) []*node {
	if n == nil {
		return nil
	}
	return n.children
}

func ids(variants []*Variant) (all []string) {
	for _, v := range variants {
		all = append(all, v.ID)
	}
	return all
}

func (r *reader) readStep(n *node) {
	n.object("show focus until times after over point side tool measures checks text! table myth quiz")
	s := Step{
		node: n, until: n.get("until"), times: n.get("times").count(1), after: n.get("after").duration(0),
		measures: n.get("measures").list(0, maxItems), checks: n.get("checks").list(0, maxItems),
	}
	r.readStage(n, &s)
	for _, measure := range s.measures {
		name, _, _ := splitMeasure(measure)
		if !isName(name, "_") {
			measure.refuse("lesson-measure")
		} else if slices.Contains(r.measures, name) || isReading(name) {
			measure.refuse("taken", "name", name)
		}
		r.measures = append(r.measures, name)
	}
	s.Text = r.text(n.get("text"))
	myth := n.get("myth")
	myth.object("said! truth!")
	s.Myth, s.Truth = r.text(myth.get("said")), r.text(myth.get("truth"))
	for _, column := range n.get("table").list(1, maxChoices) {
		column.object("label! measure!")
		s.Columns = append(s.Columns, Column{r.text(column.get("label")), column.get("measure")})
	}
	if quiz := n.get("quiz"); quiz != nil {
		r.readQuiz(quiz, &s)
	}
	r.Steps = append(r.Steps, s)
}

// splitMeasure reads "name = expression". With "each" in front it is taken in every variant on show.
func splitMeasure(n *node) (name, expression string, each bool) {
	name, expression, found := strings.Cut(n.string(), "=")
	if !found {
		return "", "", false
	}
	name, each = strings.CutPrefix(strings.TrimSpace(name), "each ")
	return strings.TrimSpace(name), expression, each
}

// readStage reads what a step shows, which for the most part stays as the step before left it.
func (r *reader) readStage(n *node, s *Step) {
	s.Show, s.Fresh, s.Side = r.Variants[:min(len(r.Variants), maxShown)], true, "protocol"
	if len(r.Steps) > 0 {
		last := &r.Steps[len(r.Steps)-1]
		s.Show, s.Fresh, s.Side, s.Focus = last.Show, false, last.Side, last.Focus
	}
	if shown := n.get("show").list(1, maxShown); shown != nil {
		s.Show, s.Fresh, s.Focus = nil, true, 0
		for _, id := range shown {
			s.Show = append(s.Show, r.Variants[max(0, id.choice(ids(r.Variants)...))])
		}
	}
	if focus := n.get("focus"); focus != nil {
		s.Focus = focus.choice(ids(s.Show)...)
	}
	if s.Over = sim.None; s.Fresh {
		s.Over = 0
	}
	s.Over = n.get("over").duration(s.Over)
	if side := n.get("side"); side.choice("protocol", "describe", "log", "table") >= 0 {
		s.Side = side.string()
	}
	if tool := n.get("tool"); tool.choice("key", "compare", "assignors", "sizing") >= 0 {
		s.Tool = tool.string()
	}
	for _, pointer := range n.get("point").list(0, maxItems) {
		target := scene.ParseTarget(pointer.string())
		if target.Kind == "" {
			pointer.refuse("lesson-point", "name", pointer.string())
		}
		s.Point = append(s.Point, target)
	}
}

func (r *reader) readQuiz(quiz *node, s *Step) {
	quiz.object("question! answers!")
	s.Question = r.text(quiz.get("question"))
	rights := 0
	for _, n := range quiz.get("answers").list(2, maxChoices) {
		n.object("text! check! right")
		answer := Answer{Text: r.text(n.get("text")), check: n.get("check")}
		if right := n.get("right"); right != nil {
			if answer.Right = right.raw() == "true"; answer.Right {
				rights++
			} else if right.raw() != "false" {
				right.want("boolean")
			}
		}
		s.Answers = append(s.Answers, answer)
	}
	if rights != 1 {
		quiz.refuse("lesson-one-right")
	}
}
