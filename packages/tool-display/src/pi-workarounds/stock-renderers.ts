import * as pi from "@earendil-works/pi-coding-agent";

const STOCK_TOOLS = new Map<string, (cwd: string) => object>(
  Object.entries({
    read: pi.createReadToolDefinition,
    bash: pi.createBashToolDefinition,
    powershell: pi.createPowerShellToolDefinition,
    edit: pi.createEditToolDefinition,
    write: pi.createWriteToolDefinition,
    grep: pi.createGrepToolDefinition,
    find: pi.createFindToolDefinition,
    ls: pi.createLsToolDefinition,
  }),
);

/** Pi makes its renderers afresh each time, so they are known by their source. */
const sourceOf = ({ renderCall, renderResult }: pi.ToolRenderers): string =>
  `${String(renderCall)}${String(renderResult)}`;

/** The check tells Pi's own renderers from an extension's. It gives undefined for a tool that Pi does not have. */
export function createStockRendererCheck(): (name: string, renderers: pi.ToolRenderers) => boolean | undefined {
  const stockSources = new Map<string, string>();
  return (name, renderers) => {
    const createStock = STOCK_TOOLS.get(name);
    if (!createStock) return undefined;
    if (!stockSources.has(name)) stockSources.set(name, sourceOf(createStock(".")));
    return sourceOf(renderers) === stockSources.get(name);
  };
}
