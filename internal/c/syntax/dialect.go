package syntax

import (
	"slices"
	"strings"
)

// IsForeignHeader reports whether a header exists only on Windows or in Turbo C.
func IsForeignHeader(name string) bool {
	return slices.Contains(strings.Fields("conio.h windows.h dos.h io.h process.h stdafx.h pch.h tchar.h graphics.h alloc.h mem.h"), strings.ToLower(name))
}

// IsScreenCall reports whether a function only waits or tends the screen, so that a
// program is as good without the call.
func IsScreenCall(name string) bool {
	return slices.Contains(strings.Fields("getch getche _getch _getche clrscr clreol gotoxy textcolor textbackground delay Sleep Beep SetConsoleOutputCP SetConsoleCP SetConsoleTitle"), name)
}

// StandardName returns the standard name for a foreign one, or "".
func StandardName(name string) string {
	if plain, ok := strings.CutSuffix(name, "_s"); ok && slices.Contains(strings.Fields("scanf fscanf sscanf printf fprintf sprintf strcpy strcat fopen gets"), plain) {
		return plain
	}
	return map[string]string{
		"getch": "getchar", "getche": "getchar", "_getch": "getchar", "_getche": "getchar", "cprintf": "printf", "cscanf": "scanf",
		"stricmp": "strcasecmp", "_stricmp": "strcasecmp", "strcmpi": "strcasecmp", "_strdup": "strdup", "__int64": "long long", "_tmain": "main",
	}[name]
}

// IsForeign reports whether a header, function or type exists only on Windows or in Turbo C.
func IsForeign(name string) bool {
	return IsForeignHeader(name) || IsScreenCall(name) || StandardName(name) != "" || slices.Contains(strings.Fields("strrev strupr strlwr _strupr _strlwr itoa kbhit randomize"), name)
}
