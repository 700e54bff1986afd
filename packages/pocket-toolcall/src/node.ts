// Finds and loads extensions' modules in Node. It imports nothing of Pi.
export {
  createNodeModuleLoader,
  findModules,
  type ModuleFile,
  readModule,
  type ToolOrigin,
} from "@pi-consort/call-wording/node";
