// This file draws pages. Swapping one in place is quicker than loading it, and keeps the toast.

const parse = html => new DOMParser().parseFromString(html, "text/html");

// draw returns true if the page is about someone or something else than the one before.
function draw(html, address) {
  const url = new URL(address, document.baseURI).href;
  const tops = all(".pane").map(pane => pane.scrollTop);
  const focused = document.activeElement.closest(".pane")?.id;
  $("#page").replaceWith(parse(html).querySelector("#page"));
  const stays = url === location.href;
  if (!stays) history.pushState(null, "", url);
  arrive();
  if (stays) {
    all(".pane").forEach((pane, i) => { pane.scrollTop = tops[i]; });
    if (focused) $(`#${focused}`).focus({ preventScroll: true });
  } else {
    scrollTo(0, 0);
  }
  return !stays;
}

async function show(address) {
  draw(await get(address), address);
}

// redraw gets the page afresh, and returns a note if it is no longer for the same students.
async function redraw() {
  const members = () => all("#members tbody tr").length;
  const before = members();
  try {
    await show(location.href);
  } catch (error) {
    if (error.status !== notFound) throw error;
    await show(page().list);
  }
  if (members() === before) return "";
  return members() ? `The group now has ${members()} members.` : "The group is gone, so the next decision is for this student alone.";
}

function arrive() {
  document.title = `${$("h1").textContent} · grader`;
  const code = $("#code");
  if (!code) return;
  // The keys that scroll go to whatever has the focus.
  code.focus({ preventScroll: true });
  const line = pointedLine();
  if (line) code.scrollTop = line.getBoundingClientRect().top - code.getBoundingClientRect().top - code.clientHeight / 3;
}

// pointedLine is the line of the source to look at first, if there is one.
const pointedLine = () => $("#code .flagged:has(+ aside.bad)") ?? $("#code .flagged");

// placeOf says which file a line of the source is in, from 0, and which line it is.
const placeOf = line => ({ source: all("#code [data-file]").indexOf(line.closest("[data-file]")), line: Number(line.dataset.n) });
