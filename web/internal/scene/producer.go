package scene

import (
	"math"
	"strconv"
	"strings"

	"regroup/core/sim"
	"regroup/web/internal/draw"
)

// The heights of the sections of a producer's card.
const (
	titleSection   = 60
	stickySection  = 56
	batchesSection = 64
	sentSection    = 64
	sentRow        = 14
	mostSentRows   = 8
)

// builtIn reports whether a producer uses Kafka's own partitioner, which heeds keys.
func builtIn(producer *sim.ProducerView) bool {
	return strings.HasPrefix(producer.Settings.Partitioner, "sticky")
}

func sticks(producer *sim.ProducerView) bool { return builtIn(producer) && !ByKey(producer) }

// ByKey reports whether keys decide where a producer's records go.
func ByKey(producer *sim.ProducerView) bool {
	keys := &producer.Settings.Keys
	return builtIn(producer) && (keys.Count > 0 || len(keys.Weighted) > 0)
}

func producerHeight(producer *sim.ProducerView) float64 {
	height := float64(titleSection + batchesSection + sentSection)
	if n := len(producer.Sent); n <= mostSentRows {
		height += max(float64(28+n*sentRow-sentSection), 0)
	}
	if sticks(producer) {
		height += stickySection
	}
	return height
}

// producer draws a card: a column of sections on a wide stage, and a row of them on a narrow one.
func (p *Picture) producer(r draw.Rect, producer *sim.ProducerView) {
	target := Target{Kind: Producer, Name: producer.ID}
	p.Box(r, corner, outlined(p.ink.Panel, p.ink.Line, 1))
	p.hit(target, r)
	if !p.band.wide {
		p.producerRow(r, producer, target)
		return
	}
	rest := r.Inset(8, 0)
	take := func(height float64) draw.Rect {
		section := rect(rest.X, rest.Y, rest.W, min(height, rest.H))
		if rest.Y > r.Y {
			p.rule(rest.X, rest.Y, rest.W)
		}
		rest.Y, rest.H = rest.Y+section.H, rest.H-section.H
		return section.Inset(0, 5)
	}
	p.producerTitle(take(titleSection), producer)
	if sticks(producer) && rest.H >= stickySection {
		p.stickyBytes(take(stickySection), producer, target)
	}
	if rest.H >= batchesSection+sentSection-16 {
		p.openBatches(take(min(batchesSection, rest.H/2)), producer, target)
	}
	if rest.H >= sentSection-20 {
		p.sentRecords(take(rest.H), producer, target)
	}
}

func (p *Picture) producerRow(r draw.Rect, producer *sim.ProducerView, target Target) {
	sections := 3.0
	if sticks(producer) {
		sections++
	}
	next := rect(r.X, r.Y, r.W/sections, r.H)
	take := func() draw.Rect {
		section := next
		if next.X > r.X {
			p.Box(rect(math.Round(next.X), r.Y+8, 1, r.H-16), 0, draw.Filled(p.ink.Line))
		}
		next.X += next.W
		return section.Inset(6, 6)
	}
	p.producerTitle(take(), producer)
	if sticks(producer) {
		p.stickyBytes(take(), producer, target)
	}
	p.openBatches(take(), producer, target)
	p.sentRecords(take(), producer, target)
}

func (p *Picture) producerTitle(r draw.Rect, producer *sim.ProducerView) {
	at, partitioner := r.Center(), producer.Settings.Partitioner
	how := p.t("stage.partitioner." + partitioner)
	if ByKey(producer) {
		how = p.t("stage.producer.keyed")
	}
	pitch := min(r.H/3, 17)
	p.snug(producer.ID, pt(at.X, at.Y-pitch+1), r.W, bold(min(large-1, pitch), p.ink.Ink).Centered())
	p.snug(p.t("stage.producer.rate", "n", producer.Rate), pt(at.X, at.Y+1), r.W, regular(small, p.ink.Muted).Centered())
	p.snug(how, pt(at.X, at.Y+pitch), r.W, medium(small, p.ink.Ink).Centered())
}

func (p *Picture) sectionTitle(r draw.Rect, title string, color draw.Color) {
	p.snug(title, pt(r.Center().X, r.Y+7), r.W+4, medium(tiny+0.5, color).Centered())
}

// stickyBytes shows how far the sticky partitioner is from picking again.
func (p *Picture) stickyBytes(r draw.Rect, producer *sim.ProducerView, target Target) {
	p.hit(target.as(Sticky), r.Inset(-3, -2))
	title := p.t("stage.producer.unpicked")
	if producer.Sticky != sim.None {
		title = p.t("stage.producer.sticks", "partition", partitionName(producer.Sticky))
	}
	p.sectionTitle(r, title, p.ink.Ink)
	note := regular(tiny, p.ink.Muted).Centered()
	if producer.Settings.Partitioner != "sticky" {
		p.twoLines(p.t("stage.producer.per-batch"), pt(r.Center().X, r.Y+24), r.W, note)
		return
	}
	limit := int64(producer.Settings.BatchSize)
	p.meter(rect(r.X, r.Center().Y-4, r.W, 9), ratio(producer.StickyBytes, limit), p.ink.Ink)
	amount := p.t("stage.producer.bytes", "done", producer.StickyBytes, "of", limit)
	if producer.StickyBytes >= limit { // the partitioner does not leave a batch half filled
		amount = p.t("stage.producer.overdue")
	} else if limit >= 2048 {
		amount = p.t("stage.producer.kilobytes", "done", float64(producer.StickyBytes*10/1024)/10, "of", limit/1024)
	}
	p.snug(amount, pt(r.Center().X, r.Bottom()-6), r.W+4, note)
}

// openBatches draws a tank for each partition, filled as far as its open batch is.
func (p *Picture) openBatches(r draw.Rect, producer *sim.ProducerView, target Target) {
	p.hit(target.as(OpenBatches), r.Inset(-3, -2))
	p.sectionTitle(r, p.t("stage.producer.batches"), p.ink.Muted)
	n := max(len(producer.Sent), 1)
	tanks := rect(r.X, r.Y+17, r.W, r.H-31)
	pitch := min(tanks.W/float64(n), 22)
	tanks = tanks.Inset((tanks.W-pitch*float64(n))/2, 0)
	gap := math.Floor(pitch / 5)
	if pitch < 5 {
		p.Box(tanks, 2, outlined(p.ink.Paper, p.ink.Line, 1))
	}
	for i := 0; i < n && pitch >= 5; i++ {
		p.Box(rect(tanks.X+pitch*float64(i)+gap/2, tanks.Y, pitch-gap, tanks.H), 2, outlined(p.ink.Paper, p.ink.Done, 1))
	}
	var records int64
	for _, batch := range producer.Open {
		records += batch.Records
		level := max(tanks.H*ratio(batch.Bytes, int64(producer.Settings.BatchSize)), 2.5)
		x := tanks.X + pitch*float64(min(batch.Partition, n-1)) + gap/2
		p.Box(rect(x, tanks.Bottom()-level, max(pitch-gap, 1), level), 1, draw.Filled(p.ink.Accent))
	}
	p.snug(p.t("stage.records", "n", records), pt(r.Center().X, r.Bottom()-5), r.W, regular(tiny, p.ink.Muted).Centered())
}

// sentRecords draws a bar for each partition: lying, with its figure, if there is room.
func (p *Picture) sentRecords(r draw.Rect, producer *sim.ProducerView, target Target) {
	p.hit(target.as(Sent), r.Inset(-3, -2))
	p.sectionTitle(r, p.t("stage.producer.sent"), p.ink.Muted)
	var most int64
	for _, records := range producer.Sent {
		most = max(most, records)
	}
	chart := rect(r.X, r.Y+16, r.W, r.H-16)
	pitch := min(chart.H/float64(max(len(producer.Sent), 1)), sentRow)
	if pitch < tiny+1 || len(producer.Sent) > mostSentRows {
		p.sentColumns(chart, producer.Sent, most)
		return
	}
	font := regular(tiny-0.5, p.ink.Muted)
	figure := medium(tiny-0.5, p.ink.Ink).Flush()
	figures := figure.Size * 0.62 * float64(min(len(strconv.FormatInt(most, 10))+1, 5))
	for i, records := range producer.Sent {
		y := chart.Y + pitch*(float64(i)+0.5)
		p.Text(partitionName(i), pt(chart.X, y), 16, font)
		p.meter(rect(chart.X+16, y-3.5, chart.W-19-figures, 7), ratio(records, most), p.ink.Waiting)
		p.snug(p.count(records), pt(chart.Right(), y), figures+2, figure)
	}
}

// sentColumns draws standing bars. Where partitions outnumber pixels, a bar is its busiest one.
func (p *Picture) sentColumns(r draw.Rect, sent []int64, most int64) {
	bars := min(len(sent), int(r.W/1.5))
	pitch := r.W / float64(max(bars, 1))
	labelled := pitch >= 9 && len(sent) <= 10
	if labelled {
		r.H -= 11
	}
	for bar := range bars {
		var records int64
		for _, n := range sent[bar*len(sent)/bars : (bar+1)*len(sent)/bars] {
			records = max(records, n)
		}
		x, level := r.X+pitch*float64(bar), (r.H-2)*ratio(records, most)
		p.Box(rect(x+pitch*0.12, r.Bottom()-level, pitch*0.76, level), 0, draw.Filled(p.ink.Waiting))
		if labelled {
			p.Text(strconv.Itoa(bar), pt(x+pitch/2, r.Bottom()+7), pitch, regular(9, p.ink.Muted).Centered())
		}
	}
	p.rule(r.X, r.Bottom(), r.W)
}
