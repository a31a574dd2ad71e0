package stamp

import (
	"slices"
	"strings"

	"grader/internal/words"
)

// The calendar's words in English, French, Spanish, Portuguese, Italian, German
// and Dutch, without their accents.
const (
	monthNames = `january janvier enero janeiro gennaio januar janner januari
february fevrier febrero fevereiro febbraio februar februari
march mars marzo marco marz maart mrt mrz
april avril abril aprile
may mai mayo maio maggio mei
june juin junio junho giugno juni
july juillet julio julho luglio juli
august aout agosto augustus
september septembre septiembre setembro settembre
october octobre octubre outubro ottobre oktober
november novembre noviembre novembro
december decembre diciembre dezembro dicembre dezember`

	weekdayNames = `monday tuesday wednesday thursday friday saturday sunday
lundi mardi mercredi jeudi vendredi samedi dimanche
lunes martes miercoles jueves viernes sabado domingo
segunda terca quarta quinta sexta feira
lunedi martedi mercoledi giovedi venerdi sabato domenica
montag dienstag mittwoch donnerstag freitag samstag sonntag
maandag dinsdag woensdag donderdag vrijdag zaterdag zondag`
)

// abbreviates reports whether word is one of the names, or three letters or more of one.
func abbreviates(word, names string) bool {
	word = words.Plain(word)
	return len(word) >= 3 && slices.ContainsFunc(strings.Fields(names), func(name string) bool { return strings.HasPrefix(name, word) })
}

// monthNamed is 0 unless word can be only one month.
func monthNamed(word string) (month int) {
	for i, names := range strings.Split(monthNames, "\n") {
		if !abbreviates(word, names) {
			continue
		}
		if month != 0 {
			return 0
		}
		month = i + 1
	}
	return month
}

// saysNothing reports whether a date is the same without word.
func saysNothing(word string) bool {
	return abbreviates(word, weekdayNames) || slices.Contains(strings.Fields("at of de à às alle um uhr om"), word)
}
