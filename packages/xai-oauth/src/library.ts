export { XAI_TOOLS_MENU_CHANNEL, type XaiToolsMenuRequest, type XaiToolsMenuResult } from "@pi-consort/contracts";
