package facts

// window is how many items are lined up at a time. Work is then linear in the length,
// and an output stays in step unless half as many are missing or surplus in a row.
const window = 96

// align pairs expected items with printed ones, in order, so that the sum of their
// likenesses is greatest. A likeness of 0 means never, and one of same that the two
// are equal. It returns each expected item's partner, or -1.
func align(expected, printed, same int, likeness func(want, got int) int) []int {
	partners := make([]int, expected)
	for i := range partners {
		partners[i] = -1
	}
	var table []int32
	for i, j := 0, 0; i < expected && j < printed; {
		if likeness(i, j) == same {
			partners[i] = j
			i, j = i+1, j+1
			continue
		}
		rows, columns := min(expected-i, window), min(printed-j, window)
		if table == nil {
			table = make([]int32, (rows+1)*(columns+1))
		}
		// best is the greatest sum for the items from a row and a column on.
		best := func(row, column int) *int32 { return &table[row*(columns+1)+column] }
		for row := rows; row >= 0; row-- {
			for column := columns; column >= 0; column-- {
				if row == rows || column == columns {
					*best(row, column) = 0
					continue
				}
				paired := int32(likeness(i+row, j+column)) + *best(row+1, column+1)
				*best(row, column) = max(paired, *best(row+1, column), *best(row, column+1))
			}
		}
		// The far half of a window is lined up again with what follows it.
		lastRow, lastColumn := rows, columns
		if i+rows < expected || j+columns < printed {
			lastRow, lastColumn = min(rows, window/2), min(columns, window/2)
		}
		row, column := 0, 0
		for row < lastRow && column < lastColumn {
			like := int32(likeness(i+row, j+column))
			switch {
			case like > 0 && *best(row, column) == like+*best(row+1, column+1):
				partners[i+row] = j + column
				row, column = row+1, column+1
			case *best(row, column) == *best(row+1, column):
				row++
			default:
				column++
			}
		}
		i, j = i+row, j+column
	}
	return partners
}

// distance counts the values to add, drop or change to turn one list into another.
func distance(want, got []string, same func(want, got string) bool) int {
	const alike, differ = 3, 1
	partners := align(len(want), len(got), alike, func(i, j int) int {
		if same(want[i], got[j]) {
			return alike
		}
		return differ
	})
	edits := len(want) + len(got)
	for i, j := range partners {
		if j >= 0 {
			edits--
		}
		if j >= 0 && same(want[i], got[j]) {
			edits--
		}
	}
	return edits
}
