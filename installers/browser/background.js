// Joins the toolbar button and the context menu to the page, and the page's scripts to the service.
import { command, relay } from "./actions.js";

chrome.runtime.onInstalled.addListener(async ({ reason }) => {
  await chrome.contextMenus.removeAll();
  chrome.contextMenus.create({ id: "explain", title: "Explain “%s”", contexts: ["selection"] });
  chrome.contextMenus.create({ id: "gloss", title: "Gloss this page", contexts: ["page"] });
  if (reason === "install") chrome.runtime.openOptionsPage();
});

chrome.contextMenus.onClicked.addListener((info, tab) => command(info.menuItemId, tab.id, info.frameId));
chrome.action.onClicked.addListener((tab) => command("gloss", tab.id));

// Only this extension's own scripts can send these. The token never enters a web page.
chrome.runtime.onMessage.addListener((message, _, answer) => {
  relay(message).then(answer);
  return true;
});
