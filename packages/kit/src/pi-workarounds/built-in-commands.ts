/** Pi runs these from its editor only, and has no API that lists them. */
export const PI_COMMANDS = (
  "bug changelog clone compact copy export fork hotkeys import login logout model name new quit reload resume " +
  "scoped-models session settings share thinking tree trust"
).split(" ");
