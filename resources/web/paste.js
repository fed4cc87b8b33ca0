// The page to paste text into.
const CORRECTIONS_SHOWN = 50;
const TITLE_WORDS = 6;
const { element } = Glossline;
const part = (id) => document.getElementById(id);

const ask = (...request) => Glossline.call({ url: "", token: sessionStorage.token }, ...request);
const complain = (error) => (part("status").textContent = error.message);
const reading = new Glossline.Reading(ask, "");

/** The token leaves the address bar at once, so that it is not copied or bookmarked by accident. */
function connect() {
  if (location.hash) sessionStorage.token = location.hash.slice(1);
  history.replaceState(null, "", "/");
  ask("/status").then(({ level }) => {
    part("status").textContent = `Level ${level}. Your text stays on this computer.`;
  }, complain);
}

function setEditing(isEditing) {
  part("pasted").hidden = part("gloss").hidden = !isEditing;
  part("edit").hidden = part("text").hidden = isEditing;
  part(isEditing ? "pasted" : "text").focus();
  if (isEditing) reading.clear();
}

function gloss() {
  const pasted = part("pasted").value.trim();
  // With blank lines between paragraphs, a single line end is only wrapping.
  const paragraphs = pasted.split(/\n\s*\n/.test(pasted) ? /\n\s*\n/ : "\n");
  part("text").replaceChildren(...paragraphs.map((text) => element("p", {}, text)));
  // Corrections count for more in the text that they were made in, so each text needs its own title.
  reading.source = `Pasted: ${pasted.split(/\s+/, TITLE_WORDS).join(" ")}`;
  setEditing(!pasted);
  if (pasted) reading.gloss(part("text"), 1);
}

async function listCorrections() {
  part("made").hidden = true;
  if (!reading.checking) return;
  const { corrections } = await ask("/corrections");
  const rows = corrections.slice(-CORRECTIONS_SHOWN).reverse().map(({ id, lemma, hint, text }) => {
    const withdraw = () => ask(`/corrections/${id}`, undefined, "DELETE").then(update).catch(complain);
    const undo = element("button", { onclick: withdraw, ariaLabel: `Undo ${lemma}: ${hint}` }, "Undo");
    const words = element("div", {}, `${lemma}: ${hint}`, element("div", { className: "faint" }, text));
    return element("li", { className: "row" }, words, undo);
  });
  part("corrections").replaceChildren(...rows);
  part("made").hidden = rows.length === 0;
}

function update() {
  reading.checking = part("check").checked;
  part("help").hidden = !reading.checking;
  return Promise.all([reading.refresh(), listCorrections()]).catch(complain);
}

reading.onCorrected = () => listCorrections().catch(complain);
part("gloss").onclick = gloss;
part("edit").onclick = () => setEditing(true);
part("check").onchange = update;
part("text").onclick = () => getSelection().isCollapsed && reading.explainSelection();
addEventListener("hashchange", connect);
connect();
