// Serves one whole version of the site, online or not, and passes the app's requests to their tab.
// The build puts VERSION and FILES above this. Each file is a list of pieces, known by checksum.

const HOME = registration.scope;
const FAMILY = `m6spell ${HOME} `; // other sites may share the origin
const POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'";
const LONGEST_WAIT = 240_000; // milliseconds; a browser drops a request after five minutes
const news = new BroadcastChannel(FAMILY);

// ---- Files ----

const arriving = new Map();

function piece({ path, integrity, size }) {
  const key = `${HOME}${path}?${encodeURIComponent(integrity)}`;
  const obtain = async () => {
    const cache = await caches.open(FAMILY + VERSION);
    if (await cache.match(key)) return;
    const fetched = () => fetch(HOME + path, { integrity, cache: "no-store" });
    const response = (await caches.match(key)) ?? (await fetched());
    await cache.put(key, new Response(await response.blob()));
    news.postMessage({ arrived: size });
  };
  if (!arriving.has(key)) arriving.set(key, obtain().finally(() => arriving.delete(key)));
  return arriving.get(key).then(async () => (await caches.open(FAMILY + VERSION)).match(key));
}

async function file(name) {
  const { type, pieces, packed } = FILES[name];
  const whole = new Blob(await Promise.all(pieces.map(async (each) => (await piece(each)).blob())));
  const body = packed ? whole.stream().pipeThrough(new DecompressionStream("gzip")) : whole;
  const headers = { "Content-Type": type, ...(name === "worker.js" && { "Content-Security-Policy": POLICY }) };
  return new Response(body, { headers });
}

const piecesOf = (isWanted) => Object.values(FILES).filter(isWanted).flatMap((each) => each.pieces);

async function fetchAll(pieces) {
  for (const each of pieces) await piece(each);
}

// ---- Versions. The first may start before it is whole; a later one waits until it is. ----

addEventListener("install", (event) =>
  event.waitUntil(fetchAll(piecesOf((each) => registration.active || each.stage === "page"))),
);

addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(FAMILY) && name !== FAMILY + VERSION;
  const tidy = async () => {
    if (registration.installing || registration.waiting) return; // one of them is the next's
    for (const name of (await caches.keys()).filter(isOld)) await caches.delete(name);
  };
  event.waitUntil(tidy().then(() => clients.claim()));
});

addEventListener("message", (event) => {
  const takeOver = async () => {
    const pages = await clients.matchAll({ includeUncontrolled: true });
    const tabs = pages.filter((each) => each.url.startsWith(HOME) && each.frameType !== "nested");
    if (tabs.length === 1) await skipWaiting();
    else event.source.postMessage("others are open");
  };
  if (event.data === "claim") event.waitUntil(clients.claim());
  if (event.data === "take over") event.waitUntil(takeOver());
});

// ---- The app. Its addresses hold the id of the tab whose Python answers them. ----

const slow = new Map(); // answers that are still to come, by the address that waits for each

async function fromTab(request, id, path) {
  const tab = await clients.get(id);
  if (request.mode === "navigate" && (!tab || request.destination === "document"))
    return Response.redirect(`${HOME}#${path}`);
  if (!tab) return Response.error();
  const answer = slow.get(request.url) ?? asked(tab, request, path);
  slow.delete(request.url);
  let timer;
  const timeUp = new Promise((resolve) => (timer = setTimeout(resolve, LONGEST_WAIT)));
  const response = await Promise.race([answer, timeUp]);
  clearTimeout(timer);
  if (response) return response;
  const again = new URL(request.url);
  again.searchParams.set("waiting", Date.now());
  slow.set(again.href, answer);
  return Response.redirect(again, 303);
}

async function asked(tab, request, path) {
  const { port1, port2 } = new MessageChannel();
  const [method, headers, body] = [request.method, [...request.headers], await request.arrayBuffer()];
  tab.postMessage({ method, path, headers, body }, [port2, body]);
  const { data } = await new Promise((resolve) => (port1.onmessage = resolve));
  port1.close();
  return new Response(data.body?.byteLength ? data.body : null, data);
}

async function own(event, name) {
  if (name === "about") {
    const first = piecesOf((each) => each.stage === "first").reduce((sum, each) => sum + each.size, 0);
    const named = (stage) => Object.keys(FILES).filter((each) => FILES[each].stage === stage);
    return Response.json({ tab: event.clientId, size: first, first: named("first"), later: named("later") });
  }
  if (event.request.method === "HEAD") return fetchAll(FILES[name].pieces).then(() => new Response());
  return file(name);
}

addEventListener("fetch", (event) => {
  const { request } = event;
  if (!request.url.startsWith(HOME)) return;
  const address = request.url.slice(HOME.length).replace(/#.*/s, "");
  const [, id, path] = address.match(/^tab\/([^/]+)\/(.*)/s) ?? [];
  const name = address.replace(/\?.*/s, "") || "index.html";
  // The reason goes to the page, where a failed request would hide it.
  const failed = (problem) => new Response(problem.name, { status: 503 });
  if (id) event.respondWith(fromTab(request, id, path));
  else if (name === "about" || Object.hasOwn(FILES, name)) event.respondWith(own(event, name).catch(failed));
});
