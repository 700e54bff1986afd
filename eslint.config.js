import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";
import * as contracts from "./packages/contracts/src/index.ts";

const BASE = ["contracts", "shell", "session-model"];
const LIBRARIES = [...BASE, "call-wording", "kit"];

/** The workspace packages that each package's source may import. */
const MAY_IMPORT = {
  contracts: [],
  shell: [],
  testkit: [],
  "session-model": ["contracts", "shell"],
  "call-wording": BASE,
  kit: BASE,
  "tool-masking": LIBRARIES,
  approvals: LIBRARIES,
  sandbox: LIBRARIES,
  changes: LIBRARIES,
  "clickable-menu": LIBRARIES,
  "ask-events": LIBRARIES,
  "pocket-toolcall": LIBRARIES,
  "tool-display": LIBRARIES,
  "xai-oauth": [...LIBRARIES, "tool-masking"],
  acp: LIBRARIES,
};

const SOURCE = ["packages/*/src/**/*.{ts,tsx}", "bench/**/*.ts", "e2e/*.ts", "examples/**/*.ts", "scripts/**/*.ts"];
const CHANNELS = Object.entries(contracts).filter(([name]) => name.endsWith("_CHANNEL"));

const channelLiterals = CHANNELS.map(([name, channel]) => ({
  selector: `:matches(Literal[value="${channel}"], TemplateElement[value.cooked="${channel}"])`,
  message: `Use ${name} from @pi-consort/contracts.`,
}));

const adHocChannel = {
  selector: 'CallExpression[callee.object.property.name="events"] > :matches(Literal, TemplateLiteral):first-child',
  message: "Declare the channel in @pi-consort/contracts.",
};

const unawaitedProperty = {
  selector: 'ExpressionStatement > CallExpression[callee.object.name="fc"][callee.property.name="assert"]',
  message: "fc.assert returns a promise: await it.",
};

/** What passes on an empty list, or only on a machine that is fast enough. */
const unsureChecks = [
  {
    selector: 'CallExpression[callee.object.name="Math"][callee.property.name=/^(max|min)$/] > SpreadElement',
    message: "This gives a result for an empty list too. Use largest from @pi-consort/testkit/largest.",
  },
  {
    selector: 'CallExpression[callee.name="expect"] > CallExpression[callee.property.name="every"]',
    message: "This is true of an empty list too. Compare the list with what it should hold.",
  },
  {
    selector: 'CallExpression[callee.property.name="waitForTimeout"]',
    message: "Wait for what the page shows, or move page.clock.",
  },
];

function boundary(name, allowed) {
  const others = Object.keys(MAY_IMPORT).filter((other) => other !== name);
  const foreign = `^@pi-consort.(?!(${allowed.join("|")})($|[^\\w-]))|^(\\.\\..)+(packages.)?(${others.join("|")})[^\\w.-]`;
  const imports = {
    selector: `:matches(ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration)[source.value=/${foreign}/]`,
    message: `Of our packages, ${name} may import ${allowed.join(", ") || "none"}. Anything else goes over pi.events.`,
  };
  const channels = name === "contracts" ? [] : [...channelLiterals, adHocChannel];
  return { files: [`packages/${name}/src/**`], rules: { "no-restricted-syntax": ["error", imports, ...channels] } };
}

export default defineConfig(
  { ignores: ["**/dist", ".toolchain"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: SOURCE,
    ignores: ["examples/test/**", "examples/demo/project/**"],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: {
      parserOptions: {
        project: ["tsconfig.json", "packages/pocket-toolcall/src/page/tsconfig.json"],
        tsconfigRootDir: import.meta.dirname,
      },
    },
    rules: {
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "@typescript-eslint/no-confusing-void-expression": "off",
      "@typescript-eslint/no-meaningless-void-operator": "off",
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
    },
  },
  { files: ["bench/*.mjs"], languageOptions: { globals: { process: false, console: false, setImmediate: false } } },
  { files: ["**/*.test.ts"], rules: { "no-restricted-syntax": ["error", unawaitedProperty, ...unsureChecks] } },
  { files: ["packages/*/src/**"], rules: { "no-console": "error" } },
  Object.entries(MAY_IMPORT).map(([name, allowed]) => boundary(name, allowed)),
);
