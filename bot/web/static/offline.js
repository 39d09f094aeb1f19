// A service worker: when the bot can't be reached, a reload gets the copy that the page has kept.

const PATIENCE = 3000;

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && !url.endsWith("/events")) event.respondWith(freshOrKept(event.request));
});

async function freshOrKept(request) {
  const kept = await caches.match(request.url);
  if (!kept) return fetch(request);
  const tooSlow = new Promise((resolve) => setTimeout(resolve, PATIENCE, kept));
  const fresh = fetch(request).then((response) => (response.status > 500 ? kept : response));
  return Promise.race([fresh.catch(() => kept), tooSlow]);
}
