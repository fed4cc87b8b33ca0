import "./shared/service.js";

const field = document.getElementById("link");
const status = document.getElementById("status");

async function check(connection) {
  const { level } = await Glossline.call(connection, "/status");
  await chrome.storage.local.set({ connection });
  field.value = "";
  status.textContent =
    `Connected, at level ${level}. On any page, press Glossline’s toolbar button, ` +
    "or select a word, right-click it and choose Explain.";
}

async function connect() {
  const found = field.value.trim().match(/^http:\/\/(?:127\.0\.0\.1|localhost):(\d+)\/?#([\w-]+)$/);
  if (!found) throw new Error("That is not Glossline’s link. Copy it again from the settings.");
  // Firefox lets people withhold this permission.
  await chrome.permissions.request({ origins: chrome.runtime.getManifest().host_permissions });
  await check({ url: `http://127.0.0.1:${found[1]}`, token: found[2] });
}

const show = (error) => (status.textContent = error.message);
document.forms[0].addEventListener("submit", (event) => {
  event.preventDefault();
  connect().catch(show);
});
const { connection } = await chrome.storage.local.get("connection");
if (connection) check(connection).catch(show);
