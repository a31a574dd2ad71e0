const table = document.querySelector("#students table");
const body = table.tBodies[0];
const rows = [...body.rows];
const search = document.querySelector("#search");
const section = document.querySelector("#section") ?? document.createElement("select");
const headings = [...table.tHead.rows[0].cells];
const panes = [...document.querySelectorAll(".long")];

// These letters are not an accent on a plain one, so Unicode does not take them apart.
const plain = { ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", ŧ: "t", ß: "ss", æ: "ae", œ: "oe", þ: "th" };

// Searching ignores letter case, accents and punctuation.
function fold(text) {
  return text.toLowerCase().normalize("NFKD").replace(/[\p{M}\p{Cf}'’ʼ`´]/gu, "").replace(/./gu, c => plain[c] ?? c).replace(/[,;]/g, " ");
}

// A number is looked for in ids and names alone, since marks and notes are full of them.
const texts = new Map(rows.map(row => {
  const textOf = cells => fold(cells.map(cell => cell.textContent).join(" "));
  const cells = [...row.cells].filter(cell => !cell.matches(".number, .figures"));
  const who = cells.slice(0, headings.findIndex(h => h.textContent === "Exam"));
  return [row, { all: textOf(cells), who: textOf(who), section: row.querySelector(".section-name")?.textContent ?? "" }];
}));

const wordsOf = text => fold(text).split(/\s+/).filter(Boolean);
const phraseOf = text => ` ${wordsOf(text).join(" ")} `;

// Typed in full, a section such as "Lab 2" means itself, and not every id with a 2 in it.
const sectionPhrases = [...section.options].map(option => option.value).filter(name => wordsOf(name).length > 1)
  .map(phraseOf).sort((a, b) => b.length - a.length);

function filter() {
  const typed = phraseOf(search.value);
  const named = sectionPhrases.find(phrase => typed.includes(phrase));
  const words = wordsOf(named ? typed.replace(named, " ") : typed);
  for (const [row, text] of texts) {
    const isInSection = (!section.value || text.section === section.value) && (!named || phraseOf(text.section).startsWith(named));
    row.hidden = !isInSection || !words.every(word => text[/^[\d.]+$/.test(word) ? "who" : "all"].includes(word));
  }
  document.querySelector("#shown").textContent = (search.value || section.value) && `${rows.filter(row => !row.hidden).length} of ${rows.length} shown`;
}

const collator = new Intl.Collator(undefined, { numeric: true });
function sort(heading, direction) {
  for (const other of headings) other.ariaSort = null;
  heading.ariaSort = direction;
  const keys = new Map(rows.map(row => [row, row.cells[heading.cellIndex].textContent]));
  // No mark sorts below zero.
  const number = row => Number.isNaN(parseFloat(keys.get(row))) ? -1 : parseFloat(keys.get(row));
  const numeric = heading.classList.contains("number");
  const sign = direction === "ascending" ? 1 : -1;
  rows.sort((a, b) => sign * (numeric ? number(a) - number(b) : collator.compare(keys.get(a), keys.get(b))));
  body.replaceChildren();
  body.append(...rows);
}

// A page that is opened from disk is loaded afresh on Back, but keeps its entry in the history.
function remember() {
  const column = headings.findIndex(heading => heading.ariaSort);
  history.replaceState({ search: search.value, section: section.value, column, direction: headings[column]?.ariaSort, tops: panes.map(pane => pane.scrollTop) }, "");
}

search.addEventListener("input", filter);
search.addEventListener("change", remember);
section.addEventListener("change", () => { filter(); remember(); });
document.addEventListener("click", event => {
  const heading = event.target.closest("#students th");
  if (heading) sort(heading, heading.ariaSort === "ascending" ? "descending" : "ascending");
  remember();
});

if (history.state) {
  const { column, direction, tops } = history.state;
  search.value = history.state.search;
  section.value = history.state.section;
  section.selectedIndex = Math.max(section.selectedIndex, 0);
  filter();
  if (column >= 0) sort(headings[column], direction);
  panes.forEach((pane, i) => { pane.scrollTop = tops[i]; });
}
