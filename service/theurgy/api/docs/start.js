// Requests go to where this page came from, even if a proxy has not told the service its prefix.
const root = new URL("..", document.currentScript.src).href;
const withThisServer = (update) => (spec) => update({ ...spec, servers: [{ url: root }] });
const isFull = new URLSearchParams(location.search).has("full");

SwaggerUIBundle({
  url: root + (isFull ? "openapi.yaml" : "openapi-core.yaml"),
  plugins: [() => ({ statePlugins: { spec: { wrapActions: { updateJsonSpec: withThisServer } } } })],
  dom_id: "#docs",
  deepLinking: true,
  filter: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: 0,
  validatorUrl: null,
});
