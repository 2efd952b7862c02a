package check

import "regroup/core/scenario"

var verbs = []scenario.Verb{
	scenario.Start, scenario.Start, scenario.Close, scenario.Crash, scenario.Stall, scenario.Isolate, scenario.Restart,
	scenario.RollingRestart, scenario.AddPartitions, scenario.SetRate, scenario.Send, scenario.SetProcessing,
	scenario.SetConfig, scenario.SetProducer, scenario.AddTopic, scenario.AddGroup, scenario.AddProducer, scenario.ResetOffsets,
}

// addActions often puts one action within a few network hops of the last, where the races are.
func (g *generator) addActions() {
	count := g.IntN(14)
	var at scenario.Duration
	for tries := 0; len(g.s.Actions) < count && tries < 100; tries++ {
		verb := pick(g, verbs...)
		if !g.uses(string(verb)) {
			continue
		}
		gap := scenario.Duration(g.Int64N(int64(2*g.s.Duration/ms)/int64(count))) * ms
		at = min(g.s.Duration, at+pick(g, gap, gap, 3*second, g.s.Latency*scenario.Duration(g.IntN(10))))
		g.s.Actions = append(g.s.Actions, g.action(verb, at))
		if g.s.Validate() != nil {
			g.s.Actions = g.s.Actions[:len(g.s.Actions)-1]
		}
	}
}

// action may name nothing that exists, or otherwise be invalid.
func (g *generator) action(verb scenario.Verb, at scenario.Duration) scenario.Action {
	a := scenario.Action{At: at, Do: verb}
	group, consumer, producer := pick(g, g.groups...), g.anyOf(g.consumers), g.anyOf(g.producers)
	switch verb {
	case scenario.Start:
		if a.Consumer = consumer; g.IntN(2) == 0 {
			a.Consumer, a.Group = g.name("c"), group.ID
			g.consumers = append(g.consumers, a.Consumer)
		}
	case scenario.Close, scenario.Crash:
		a.Consumer = consumer
	case scenario.Stall, scenario.Isolate:
		a.Consumer, a.For = consumer, g.span()
	case scenario.Restart:
		a.Consumer, a.Down = consumer, g.span()
	case scenario.RollingRestart:
		a.Group, a.Down, a.Every = group.ID, g.span(), g.span()
	case scenario.AddPartitions:
		a.Topic, a.Partitions = g.anyOf(g.topics), 2+g.IntN(9)
	case scenario.SetRate:
		a.Producer, a.Rate = producer, g.rate()
	case scenario.Send:
		a.Producer, a.Count, a.Key = producer, pick[int64](g, 1, 20, 300), pick(g, nil, new("k"))
	case scenario.SetProcessing:
		a.Group, a.Consumer = g.either(group.ID, consumer)
		a.Processing = g.processing()
	case scenario.SetConfig:
		a.Group, a.Consumer = g.either(group.ID, consumer)
		protocol := group.Config["group.protocol"]
		if a.ConsumerOptions = g.consumerOptions(protocol); g.uses("migration") {
			a.ConsumerOptions.Config = scenario.Config{
				"group.protocol": pick(g, "classic", "consumer"), "group.remote.assignor": "",
				"partition.assignment.strategy": "", "session.timeout.ms": "", "heartbeat.interval.ms": "",
			}
		}
	case scenario.SetProducer:
		a.Producer, a.ProducerOptions = producer, g.producerOptions()
	case scenario.AddTopic:
		a.AddTopic = g.topic()
	case scenario.AddGroup:
		a.AddGroup = g.group()
	case scenario.AddProducer:
		a.AddProducer = g.producer()
	case scenario.ResetOffsets:
		if a.Group, a.ResetTo = group.ID, pick(g, "earliest", "latest", ""); a.ResetTo == "" {
			a.ResetOffsets = map[string][]int64{g.anyOf(g.topics): {g.Int64N(20)}}
		}
	}
	return a
}

func (g *generator) anyOf(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return pick(g, names...)
}

func (g *generator) either(group, consumer string) (string, string) {
	if g.IntN(2) == 0 {
		return group, ""
	}
	return "", consumer
}
