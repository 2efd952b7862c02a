package shrink

import (
	"bytes"
	"encoding/binary"
)

// symbolHeader begins the runtime's symbol table on wasm, in the layout that Go has had since 1.20.
// A Go with another layout has another magic number, and its programs keep their line numbers.
var symbolHeader = []byte{0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8}

// Where the runtime keeps things: 8-byte words of the header, and 4-byte words of a function's record.
const (
	headerFunctionCount = 1
	headerNames         = 4
	headerUnits         = 5
	headerTables        = 7
	headerFunctions     = 8

	funcStackTable = 4
	funcFileTable  = 5
	funcLineTable  = 6
	funcDataCount  = 7
	funcUnit       = 8
	funcStartLine  = 9
	funcFlags      = 10 // its last byte counts the function's other data
	funcDataTables = 11
)

// What only stack traces read, by place among a function's tables and among its other data; and the
// table of preemption points, of which wasm has none.
const (
	preemptionTable, liveArgumentsTable = 0, 3
	argumentsData, liveArgumentsData    = 5, 6
	noData                              = 1<<32 - 1
)

// dropLineTables removes the tables that give a stack trace its files, lines and arguments. It
// still names every function. The tables that the runtime needs are packed into the same space.
func dropLineTables(memory []byte) {
	start := bytes.Index(memory, symbolHeader)
	if start < 0 {
		return
	}
	symbols, le := memory[start:], binary.LittleEndian
	header := func(word int) uint64 { return le.Uint64(symbols[8*word:]) }
	tables, functions := symbols[header(headerTables):header(headerFunctions)], symbols[header(headerFunctions):]

	packed, moved := []byte{0}, map[uint32]uint32{0: 0} // offset 0 means no table
	keep := func(field []byte) {
		offset := le.Uint32(field)
		if _, done := moved[offset]; !done {
			moved[offset] = uint32(len(packed))
			packed = append(packed, firstTable(tables[offset:])...)
		}
		le.PutUint32(field, moved[offset])
	}
	for i := range header(headerFunctionCount) {
		record := functions[le.Uint32(functions[8*i+4:]):]
		for _, word := range [...]int{funcFileTable, funcLineTable, funcUnit, funcStartLine} {
			le.PutUint32(record[4*word:], 0)
		}
		keep(record[4*funcStackTable:])
		tableCount := le.Uint32(record[4*funcDataCount:])
		for table := range tableCount {
			field := record[4*(funcDataTables+table):]
			if table == preemptionTable || table == liveArgumentsTable {
				le.PutUint32(field, 0)
			}
			keep(field)
		}
		for data := range uint32(record[4*funcFlags+3]) {
			if data == argumentsData || data == liveArgumentsData {
				le.PutUint32(record[4*(funcDataTables+tableCount+data):], noData)
			}
		}
	}
	clear(tables[copy(tables, packed):])
	clear(symbols[header(headerUnits):header(headerTables)]) // the files of each package, and their names
	dropTypeArguments(symbols[header(headerNames):header(headerUnits)])
}

// dropTypeArguments cuts them from the names of generic functions, as a stack trace would anyway.
// Each name stays where it begins.
func dropTypeArguments(names []byte) {
	for name := range bytes.SplitSeq(names, []byte{0}) {
		if from, to := bytes.IndexByte(name, '['), bytes.LastIndexByte(name, ']'); from >= 0 && from < to {
			clear(name[from+1+copy(name[from+1:], name[to:]):])
		}
	}
}

// firstTable returns the table at the start of data: pairs of a change of value and a distance in
// the code, up to a change of 0 that is not the first.
func firstTable(data []byte) []byte {
	in := reader{data: data}
	for first := true; (in.number() != 0 || first) && !in.failed; first = false {
		in.number()
	}
	return data[:len(data)-len(in.data)]
}
