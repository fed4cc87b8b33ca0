// What the extension does when it is asked. Until then, none of its code is in any page.
import "./shared/service.js";

const PAGE_SCRIPTS = ["shared/text.js", "shared/layer.js", "shared/card.js", "shared/reading.js", "content.js"];
const RELAYED = /^\/(explain|gloss|mark|correct|corrections\/\d+)$/;

/** Runs "gloss" or "explain" in a tab. */
export async function command(name, tabId, frameId = 0) {
  const { connection } = await chrome.storage.local.get("connection");
  if (!connection) return chrome.runtime.openOptionsPage();
  const target = { tabId, frameIds: [frameId] };
  try {
    await chrome.scripting.executeScript({ target, files: PAGE_SCRIPTS });
    await chrome.scripting.executeScript({ target, args: [name], func: (name) => void Glossline.commands[name]() });
  } catch {
    chrome.action.setBadgeText({ tabId, text: "!" });
    chrome.action.setTitle({ tabId, title: "The browser doesn’t let Glossline read this page." });
  }
}

export async function relay({ path, body, method }) {
  try {
    if (!RELAYED.test(path)) throw new Error("That is not a request that a page may make.");
    const { connection } = await chrome.storage.local.get("connection");
    return { answer: await Glossline.call(connection, path, body, method) };
  } catch (error) {
    return { error: error.message };
  }
}
