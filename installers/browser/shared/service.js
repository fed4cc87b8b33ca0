// Calls the service. A failure is an Error whose message is a sentence for the reader.
globalThis.Glossline ??= {};

Glossline.call = async ({ url, token }, path, body, method) => {
  const response = await fetch(url + path, {
    method: method ?? (body ? "POST" : "GET"),
    headers: { Authorization: `Bearer ${token}` },
    body: body && JSON.stringify(body),
  }).catch(() => {
    throw new Error("Glossline isn’t running. Open it, and tick “Use Glossline in my browser” in its settings.");
  });
  const answer = await response.json().catch(() => ({ error: "Glossline could not answer that." }));
  if (answer.error) throw new Error(answer.error);
  return answer;
};
