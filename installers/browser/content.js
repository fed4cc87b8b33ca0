// Put into a page only when the reader asks for a word or for glosses.
Glossline.commands ??= (() => {
  async function ask(path, body, method) {
    const { answer, error } = await chrome.runtime.sendMessage({ path, body, method });
    if (error) throw new Error(error);
    return answer;
  }

  /** The page's main text, where it marks that; or else all of it. */
  function article() {
    const length = (element) => element.textContent.length;
    const prose = (element) => [...element.querySelectorAll("p")].reduce((sum, each) => sum + length(each), 0);
    const most = prose(document.body) * 0.6;
    const marked = [...document.querySelectorAll("article, main, [role=main]")];
    return marked.filter((each) => prose(each) > most).sort((a, b) => length(a) - length(b))[0] ?? document.body;
  }

  const reading = new Glossline.Reading(ask, document.title);
  return {
    gloss: () => (reading.isGlossed ? reading.clear() : reading.gloss(article())),
    explain: () => reading.explainSelection(),
  };
})();
