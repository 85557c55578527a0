// A stand-in for the parts of Foundry VTT that the module uses. Each tab is one user's browser:
// the world is in localStorage, which the tabs share, and client settings are in sessionStorage.

const query = new URLSearchParams(location.search);
const me = query.get("user");
localStorage.service ??= JSON.stringify(query.get("service"));
localStorage["active GM"] ??= me;

const hooks = {};
const definitions = {};
const notifications = new Map();
let lastNotificationId = 0;

const stored = (shelf, key) => JSON.parse(shelf.getItem(key));
const shelfOf = (key) => (definitions[key].scope === "world" ? localStorage : sessionStorage);
const listen = (name, heard) => (hooks[name] ??= []).push(heard);
const call = (name, ...given) => (hooks[name] ?? []).map((heard) => heard(...given));

class Die {
  constructor({ number, faces, results }) {
    Object.assign(this, { number, faces, results });
  }
}

function rollFromTerms([term]) {
  const active = term.results.filter((each) => each.active);
  const total = active.reduce((sum, each) => sum + (each.count ?? each.result), 0);
  return { formula: `${term.number}d${term.faces}`, total, results: term.results };
}

const game = {
  world: { title: "Our world" },
  user: {
    id: me,
    name: me,
    isGM: me.startsWith("GM"),
    get isActiveGM() {
      return me === localStorage.getItem("active GM");
    },
  },
  messages: { has: (id) => `message ${id}` in localStorage },
  settings: {
    register: (module, key, definition) => (definitions[key] = definition),
    get: (module, key) => stored(shelfOf(key), key) ?? definitions[key].default,
    async set(module, key, value) {
      if (shelfOf(key) === localStorage && !game.user.isGM) throw new Error("Not permitted.");
      shelfOf(key).setItem(key, JSON.stringify(value));
      definitions[key].onChange?.(value);
    },
  },
};

const ChatMessage = {
  async create(data, { keepId } = {}) {
    const id = keepId ? data._id : crypto.randomUUID().slice(-12).padEnd(16, "x");
    if (!/^[a-zA-Z0-9]{16}$/.test(id)) throw new Error(`${id} is not a document's id.`);
    if (game.messages.has(id)) throw new Error(`The id ${id} exists.`);
    const at = performance.timeOrigin + performance.now();
    localStorage.setItem(`message ${id}`, JSON.stringify({ ...data, author: me, at }));
  },
  async updateDocuments(updates) {
    for (const update of updates) {
      const key = `message ${update._id}`;
      localStorage.setItem(key, JSON.stringify({ ...stored(localStorage, key), ...update }));
    }
  },
};

const escapeHTML = (text) => text.replace(/[&<>"']/g, (each) => `&#${each.charCodeAt(0)};`);

function notify(html) {
  notifications.set(++lastNotificationId, drawn(html).textContent);
  return { id: lastNotificationId };
}

function drawn(html) {
  return Object.assign(document.createElement("div"), { innerHTML: html });
}

/** The chat log, as each message's text and the kinds of element in it. */
function chat() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith("message "));
  return keys
    .map((key) => stored(localStorage, key))
    .sort((one, other) => one.at - other.at)
    .map((message) => {
      const html = drawn((message.flavor ?? "") + (message.content ?? ""));
      const tags = [...html.querySelectorAll("*")].map((each) => each.localName);
      return { ...message, text: html.textContent, tags };
    });
}

addEventListener("storage", ({ key }) => {
  if (key === "active GM") call("userConnected");
  else definitions[key]?.onChange?.();
});

Object.assign(window, {
  game,
  ChatMessage,
  CONFIG: { sounds: { dice: "dice.wav" } },
  Hooks: { on: listen, once: listen },
  ui: { notifications: { info: notify, error: notify, remove: ({ id }) => notifications.delete(id) } },
  foundry: { utils: { escapeHTML }, dice: { terms: { Die }, Roll: { fromTerms: rollFromTerms } } },
});

const manifest = await (await fetch("modules/theurgy/module.json")).json();
for (const path of manifest.esmodules) await import(`./modules/${manifest.id}/${path}`);
call("init");
call("ready");

/** `type` says whether Foundry would go on to handle the message itself. */
const type = (message) => !call("chatMessage", {}, message, {}).includes(false);
window.standIn = { chat, notifications: () => [...notifications.values()], type };
