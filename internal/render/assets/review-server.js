// This file talks to the server.

class Refusal extends Error {
  constructor(message, status) {
    super(message.trim());
    this.status = status;
  }
}

const badRequest = 400, forbidden = 403, notFound = 404;
const silence = "The grader does not answer. See that grader review is running, and that you can reach it.";
const restarted = "The review has been started again, and has a new address. Open the one that it printed.";

// ask returns the text of an answer. It throws a Refusal, or else nothing is known of the request.
async function ask(address, options) {
  const slow = setTimeout(() => say("Working. A run may be holding the reports."), 2500);
  try {
    const response = await fetch(address, options);
    const answer = await response.text();
    if (!response.ok) throw new Refusal(response.status === forbidden ? restarted : answer, response.status);
    return answer;
  } finally {
    clearTimeout(slow);
  }
}

const get = address => ask(address).catch(error => { throw error instanceof Refusal ? error : new Error(silence); });

// Cookies outlast a restart on another port, and all of a browser's tabs share them.
const cookie = name => document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1];
function setCookie(name, value) {
  const year = 365 * 24 * 3600;
  document.cookie = `${name}=${encodeURIComponent(value)}; path=/; max-age=${year}; samesite=strict`;
}

const randomName = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(16).padStart(16, "0");
const browserName = cookie("grader-browser") ?? randomName();
setCookie("grader-browser", browserName);

// quietTries is how often a request is sent before the marker is told that it has no answer.
const quietTries = 3;

// post sends a request until it is answered. Its id stays the same, so the server records it once.
async function post(path, request) {
  const body = JSON.stringify({ ...request, id: `${browserName}-${randomName()}`, by: page().marker, items: JSON.parse(page().self ?? "[]") });
  for (let tries = 1; ; tries++) {
    try {
      return JSON.parse(await ask(path + location.search, { method: "POST", headers: { "Content-Type": "application/json" }, body }));
    } catch (error) {
      if (error.status === forbidden) {
        error.message += tries > 1 ? " Look there whether your last key was recorded, which this page cannot tell." : " Your last key has done nothing.";
      }
      if (error instanceof Refusal) throw error;
    }
    await (tries < quietTries ? sleep(200) : stop(`${silence}\n\nYour last key may or may not have been recorded. Going on sends it again, and it counts only once.`));
  }
}
