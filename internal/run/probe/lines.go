package probe

import (
	"cmp"
	"debug/dwarf"
	"debug/elf"
	"encoding/binary"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// Unreached returns the lines of one of the program's files that hold code which
// none of the traces ran.
func (p *Probe) Unreached(name string, traces []Trace) ([]int, error) {
	entered := map[uint64]bool{}
	for _, t := range traces {
		for _, e := range t.Events {
			if e.kind() == block {
				entered[e.Key&(1<<56-1)] = true
			}
		}
	}
	blocks, err := p.blocksByLine(name)
	var unreached []int
	for _, line := range slices.Sorted(maps.Keys(blocks)) {
		if !slices.ContainsFunc(blocks[line], func(block uint64) bool { return entered[block] }) {
			unreached = append(unreached, line)
		}
	}
	return unreached, err
}

// blocksByLine names each block by where its opening call to the runtime returns.
func (p *Probe) blocksByLine(name string) (map[int][]uint64, error) {
	file, err := elf.NewFile(strings.NewReader(p.built.Binary))
	if err != nil {
		return nil, err
	}
	symbols, errSymbols := file.Symbols()
	debug, errDebug := file.DWARF()
	if err := cmp.Or(errSymbols, errDebug); err != nil {
		return nil, err
	}
	returns, size, err := hookReturns(file, symbols)
	if err != nil {
		return nil, err
	}
	blocks := map[int][]uint64{}
	units := debug.Reader()
	for unit, _ := units.Next(); unit != nil; unit, _ = units.Next() {
		units.SkipChildren()
		rows, _ := debug.LineReader(unit)
		for row := (dwarf.LineEntry{}); rows != nil && rows.Next(&row) == nil; {
			// The row is in the last block that starts at or before it, in the same function.
			i, _ := slices.BinarySearch(returns, row.Address+size+1)
			if i == 0 || row.EndSequence || row.File == nil || filepath.Base(row.File.Name) != name {
				continue
			}
			if !slices.ContainsFunc(symbols, func(s elf.Symbol) bool { return returns[i-1] <= s.Value && s.Value <= row.Address }) {
				blocks[row.Line] = append(blocks[row.Line], returns[i-1])
			}
		}
	}
	return blocks, nil
}

// hookReturns finds, in order, the address after each call that opens a block,
// and the size of such a call.
func hookReturns(file *elf.File, symbols []elf.Symbol) (returns []uint64, size uint64, err error) {
	section, hook := file.Section(".text"), slices.IndexFunc(symbols, func(s elf.Symbol) bool { return s.Name == "__sanitizer_cov_trace_pc" })
	if section == nil || hook < 0 {
		return nil, 0, errors.New("the watched program has no symbols; remove -s from `flags:`")
	}
	code, err := section.Data()
	size = 5
	if file.Machine == elf.EM_AARCH64 {
		size = 4
	}
	for end := size; end <= uint64(len(code)); end++ {
		word, after := binary.LittleEndian.Uint32(code[end-4:]), section.Addr+end
		isCall, target := code[end-size] == 0xe8, after+uint64(int32(word))
		if file.Machine == elf.EM_AARCH64 {
			isCall, target = end%4 == 0 && word>>26 == 0x25, after-4+uint64(int32(word<<6)>>4)
		}
		if isCall && target == symbols[hook].Value {
			returns = append(returns, after)
		}
	}
	return returns, size, err
}
