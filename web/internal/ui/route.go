package ui

import (
	"cmp"
	"strings"

	"regroup/core/scenario"
	"regroup/web/internal/remote"
)

// follow shows what a URL's fragment asks for. A part that is wrong is explained, and the rest holds.
func (c *Root) follow(fragment string) {
	part := map[string]string{}
	for pair := range strings.SplitSeq(fragment, "&") {
		name, value, _ := strings.Cut(pair, "=")
		part[name] = value
	}
	asked := remote.Command{Language: part["lang"], Theme: part["theme"], Lesson: part["lesson"]}
	var badPanels, badTime, badScenario error
	if part["embed"] == "1" {
		asked.Panels = strings.Split(strings.ReplaceAll(part["panels"], "%2C", ","), ",")
		if err := remote.CheckPanels(asked.Panels); err != nil {
			if asked.Panels = remote.DefaultPanels; part["panels"] != "" {
				badPanels = err
			}
		}
	}
	if part["t"] != "" {
		asked.At, badTime = remote.ParseTime(part["t"])
	}
	if _, ok := part["s"]; ok {
		asked.Scenario, badScenario = scenario.ParseLink("#s=" + part["s"])
	}
	asked.Autoplay = part["autoplay"] == "1" || part["autoplay"] == "" && asked.At == nil

	c.configure(asked)
	if badScenario == nil {
		badScenario = c.openContent(asked)
	}
	if err := cmp.Or(badScenario, badTime, badPanels); err != nil {
		c.finish(err)
	}
}
