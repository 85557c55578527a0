// A stand-in for the parts of Foundry VTT that the module uses. Each tab is one user's browser:
// the world is in localStorage, which the tabs share, and client settings are in sessionStorage.
// Its shapes are those of foundry-vtt-types, and it refuses what Foundry's permissions refuse.

const me = new URLSearchParams(location.search).get("user");
const manifest = await (await fetch("modules/theurgy/module.json")).json();

const hooks = {};
const definitions = {};
const notifications = [];
const created = [];
const controlled = [];

const stored = (shelf, key) => JSON.parse(shelf.getItem(key));
const shelfOf = (key) => (definitions[key].scope === "world" ? localStorage : sessionStorage);
const listen = (name, heard) => (hooks[name] ??= []).push(heard);
const call = (name, ...given) => (hooks[name] ?? []).map((heard) => heard(...given));
const html = (tag, innerHTML = "") => Object.assign(document.createElement(tag), { innerHTML });
const escapeHTML = (text) => text.replace(/[&<>"']/g, (each) => `&#${each.charCodeAt(0)};`);
const randomID = () => crypto.randomUUID().slice(-12).padEnd(16, "x");
const toServer = () => new Promise((resolve) => setTimeout(resolve));
const log = document.body.appendChild(html("ol"));
log.style.width = "250px";

function merged(old, update) {
  if (update?.constructor !== Object || old?.constructor !== Object) return update;
  const changed = Object.entries(update).map(([key, value]) => [key, merged(old[key], value)]);
  return { ...old, ...Object.fromEntries(changed) };
}

function write(key, data) {
  const oldValue = localStorage.getItem(key);
  if (data) localStorage.setItem(key, JSON.stringify(data));
  else localStorage.removeItem(key);
  onWrite({ key, oldValue, newValue: localStorage.getItem(key) });
}

function onWrite({ key, oldValue, newValue }) {
  const [kind, id] = key.split(/ (.*)/);
  if (kind === "online") call("userConnected", game.users.get(id), Boolean(newValue));
  else if (kind === "user") call("updateUser", game.users.get(id));
  else if (kind !== "message") definitions[key]?.onChange?.();
  else {
    const message = new ChatMessage(JSON.parse(newValue ?? oldValue));
    const isCreated = JSON.parse(oldValue)?.at !== message.at;
    if (newValue) render(message, isCreated);
    else document.getElementById(id)?.remove();
    call(`${!newValue ? "delete" : isCreated ? "create" : "update"}ChatMessage`, message);
  }
}

function collection(kind, make) {
  const get = (id) =>
    `${kind} ${id}` in localStorage ? make(stored(localStorage, `${kind} ${id}`)) : undefined;
  return {
    get,
    has: (id) => Boolean(get(id)),
    get contents() {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(`${kind} `));
      return keys
        .flatMap((key) => get(key.slice(kind.length + 1)) ?? [])
        .sort((a, b) => a.at - b.at);
    },
    filter(test) {
      return this.contents.filter(test);
    },
  };
}

class User {
  static #all = {};
  static of = ({ id }) => (User.#all[id] ??= Object.assign(new User(), { id, name: id }));
  get isGM() {
    return this.id.startsWith("GM");
  }
  get isSelf() {
    return this.id === me;
  }
  get active() {
    return `online ${this.id}` in localStorage;
  }
  get isActiveGM() {
    return game.users.filter((user) => user.active && user.isGM)[0] === this;
  }
  get flags() {
    return stored(localStorage, `user ${this.id}`).flags;
  }
  async update(update) {
    await toServer();
    if (!this.isSelf && !game.user.isGM) throw new Error("Not permitted.");
    write(`user ${this.id}`, merged(stored(localStorage, `user ${this.id}`), update));
  }
}

class ChatMessage {
  static implementation = ChatMessage;
  constructor(data) {
    Object.assign(this, { id: data._id, flags: {} }, data);
  }
  get isAuthor() {
    return this.author === me;
  }
  static getSpeaker({ actor, alias }) {
    return { actor: actor.id, token: actor.token ?? null, alias };
  }
  static async create({ author = me, ...data }, { keepId, chatBubble } = {}) {
    const _id = keepId ? data._id : randomID();
    created.push(_id);
    await toServer();
    if (!/^[a-zA-Z0-9]{16}$/.test(_id)) throw new Error(`${_id} is not a document's id.`);
    if (author !== me && !game.user.isGM) throw new Error("Only a GM can post as another user.");
    const at = performance.timeOrigin + performance.now();
    // A message whose id is in use replaces the first, and is drawn again.
    write(`message ${_id}`, { ...data, _id, author, at, chatBubble, poster: me });
  }
  async update(update) {
    await this.#change((data) => merged(data, update));
  }
  async delete() {
    await this.#change(() => null);
  }
  async #change(change) {
    await toServer();
    if (!this.isAuthor && !game.user.isGM) throw new Error("Not permitted.");
    write(`message ${this.id}`, change(stored(localStorage, `message ${this.id}`)));
  }
}

function render(message, isCreated) {
  if (message.whisper && !message.whisper.includes(me) && !message.isAuthor) return;
  const header = `<header class="message-header">${message.flavor ?? ""}</header>`;
  const item = html("li", `${header}<div class="message-content">${message.content ?? ""}</div>`);
  item.id = message.id;
  call("renderChatMessageHTML", message, item, {});
  const old = document.getElementById(message.id);
  if (old && !isCreated) old.replaceWith(item);
  else log.append(item);
}

class ApplicationV2 {
  constructor(options) {
    this.options = options;
  }
  async render({ force }) {
    if (!this.element && !force) return;
    const result = await this._renderHTML({}, {});
    if (!this.element) {
      this.element = html(
        "section",
        '<div class="window-content" style="display:flex;height:100%"></div>',
      );
      const { id = randomID(), position, window } = this.options;
      Object.assign(this.element, { id, ariaLabel: window.title, onclose: () => this.close() });
      this.element.style = `position:fixed;top:0;right:0;background:white;width:${position.width}px;height:${position.height ?? 80}px`;
      document.body.append(this.element);
    }
    this._replaceHTML(result, this.element.firstChild, {});
  }
  async close() {
    this.element?.remove();
    this.element = undefined;
  }
}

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
  user: User.of({ id: me }),
  users: collection("user", User.of),
  messages: collection("message", (data) => new ChatMessage(data)),
  actors: collection("actor", (data) => ({ visible: true, ...data })),
  modules: new Map([[manifest.id, manifest]]),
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

function notify(text, { permanent } = {}) {
  if (permanent) throw new Error("Five permanent notifications would hold back all the rest.");
  notifications.push(html("div", text).textContent);
}

/** The chat log as it is stored, with each message's text and the kinds of element in it. */
function chat() {
  return game.messages.contents.map((message) => {
    const drawn = html("div", (message.flavor ?? "") + (message.content ?? ""));
    const tags = [...drawn.querySelectorAll("*")].map((each) => each.localName);
    return { ...message, text: drawn.textContent, tags };
  });
}

Object.assign(window, {
  game,
  ChatMessage,
  CONFIG: { sounds: { dice: "dice.wav" } },
  Hooks: { on: listen, once: listen },
  canvas: { tokens: { controlled } },
  ui: {
    notifications: { error: notify },
    chat: {
      postOne: async (message) => render(message),
      deleteMessage: async (id) => document.getElementById(id)?.remove(),
    },
  },
  foundry: {
    applications: { api: { ApplicationV2 } },
    dice: { terms: { Die }, Roll: { fromTerms: rollFromTerms } },
    utils: { escapeHTML, randomID },
  },
});

localStorage[`user ${me}`] ??= JSON.stringify({ id: me, flags: {} });
write(`online ${me}`, true);
addEventListener("pagehide", () => localStorage.removeItem(`online ${me}`));

for (const path of manifest.styles) {
  document.head.append(
    Object.assign(html("link"), { rel: "stylesheet", href: `modules/theurgy/${path}` }),
  );
}
for (const path of manifest.esmodules) await import(`./modules/${manifest.id}/${path}`);
call("init");
addEventListener("storage", onWrite);
game.messages.contents.forEach((message) => render(message));
const controls = { tokens: { tools: {} } };
call("getSceneControlButtons", controls);
call("ready");

/** `type` says whether Foundry would go on to handle the message itself. */
const type = (message) => !call("chatMessage", {}, message, {}).includes(false);
window.standIn = { chat, controls, created, notifications, type, write };
