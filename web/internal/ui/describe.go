package ui

import (
	"strings"

	"regroup/core/sim"
	"regroup/web/internal/describe"
)

const describeLength = 500 // lines

// describePanel has the tool's cells without its padding, so that LAG fits beside the stage.
func (v *viewer) describePanel(g *sim.GroupView) node {
	c := v.root
	first, all := describe.Rows(g, tableLength)
	rows := make([][]any, len(first))
	for i := range rows {
		for _, cell := range first[i] {
			rows[i] = append(rows[i], cell)
		}
	}
	return el("div.describe",
		el("div.terminal#describe", attr{"tabindex", "0"},
			el("p.prompt", "$ "+describe.Command(g)), el("p.warn", describe.Notice(g)),
			when(len(rows) > 0, table("", "", describe.Header[:], rows)),
			when(all > len(rows), el("p", c.T("page.more-rows", "n", all-len(rows))))),
		el("p.help", c.T("page.describe.about"), " ", button(".link#describe-wide", c.T("page.describe.wide"), v.showDescribe)))
}

// terminal is the output of kafka-consumer-groups, character for character.
func (v *viewer) terminal(id string) node {
	g := v.group()
	if g == nil {
		return nil
	}
	lines := describe.Table(g)
	if more := len(lines) - describeLength; more > 0 {
		lines = append(lines[:describeLength], v.root.T("page.more-rows", "n", more))
	}
	notice := describe.Notice(g)
	if notice != "" {
		notice += "\n\n"
	}
	return el("pre.terminal#"+id, attr{"tabindex", "0"},
		el("span.prompt", "$ "+describe.Command(g)), el("span.warn", notice), strings.Join(lines, "\n"))
}

func (v *viewer) showDescribe() {
	v.root.openDialog(&dialog{
		title: "page.side.describe", class: ".full", opener: "describe-wide",
		body: func() node { return v.terminal("describe-all") },
	})
}
