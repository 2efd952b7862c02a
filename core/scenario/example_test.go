package scenario_test

import (
	"fmt"
	"log"

	"regroup/core/scenario"
)

func ExampleParse() {
	_, err := scenario.Parse([]byte(`{
  "version": 1, "duration": "1m", "topics": [{"name": "orders", "partitions": 6}],
  "groups": [{"id": "packers", "config": {"sesion.timeout.ms": 10000}}]
}`))
	fmt.Println(err)
	// Output: groups[0].config (line 3, column 43): unknown setting "sesion.timeout.ms"; did you mean "session.timeout.ms"?
}

func ExampleConsumerOptions_With() {
	group := scenario.ConsumerOptions{Config: scenario.Config{"enable.auto.commit": "false", "max.poll.records": "10"}}
	consumer := scenario.ConsumerOptions{Config: scenario.Config{"max.poll.records": "50"}}
	settings, err := group.With(consumer).Settings()
	fmt.Println(settings.Commit, settings.MaxPollRecords, settings.SessionTimeout, settings.Assignors, err)
	// Output: batch 50 45s [range cooperative-sticky] <nil>
}

func ExampleScenario_Link() {
	s := &scenario.Scenario{Duration: scenario.Minute, Topics: []scenario.Topic{{Name: "orders", Partitions: 6}}}
	s.FillDefaults()
	fragment, err := s.Link()
	if err != nil {
		log.Fatal(err)
	}
	opened, err := scenario.ParseLink("https://example.com/regroup/#" + fragment)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", opened.JSON())
	// Output:
	// {
	//   "version": 1,
	//   "seed": 0,
	//   "duration": "1m",
	//   "latency": "2ms",
	//   "topics": [{"name": "orders", "partitions": 6}]
	// }
}
