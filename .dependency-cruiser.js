/** The web client's import rules. `npm run lint` checks them, for lazy imports too. */

/** A folder may import those before it, and none after. */
const LAYERS = ["lib", "i18n", "net", "games", "ui", "table", "race", "features", "app"];

/** The features that each feature may import. What several of them need belongs in a lower layer. */
const FEATURES = {
  room: ["daily", "ghost"],
  clubs: ["daily", "tournaments"],
  tournaments: ["daily", "watch"],
  player: ["daily", "progress"],
  rules: ["offline"],
  find: ["daily"],
  ratings: ["daily"],
  progress: ["daily", "ratings"],
};

/** @param {string[]} names */
const anyOf = (names) => `(${names.join("|")})`;

const rules = [
  { name: "no-cycles", from: {}, to: { circular: true } },
  { name: "no-missing-modules", from: {}, to: { couldNotResolve: true } },
  { name: "no-third-party-code", from: {}, to: { pathNot: "^client_web/" } },
  {
    name: "no-orphans",
    from: { path: "^client_web/app/main\\.js$" },
    to: {
      path: "^client_web/.+\\.js$",
      pathNot: "^client_web/(app/(main|service-worker)|net/head-start|i18n/[^/]+)\\.js$",
      reachable: false,
    },
  },
  { name: "only-known-layers", from: {}, to: { pathNot: `^client_web/${anyOf(LAYERS)}/` } },
  ...LAYERS.slice(0, -1).map((layer, index) => ({
    name: `${layer}-imports-only-lower-layers`,
    from: { path: `^client_web/${layer}/` },
    to: { path: `^client_web/${anyOf(LAYERS.slice(index + 1))}/` },
  })),
  { name: "games-are-pure", from: { path: "^client_web/games/" }, to: { pathNot: "^client_web/games/" } },
  {
    name: "features-are-independent",
    from: {
      path: "^client_web/features/([^/]+)/",
      pathNot: `^client_web/features/${anyOf(Object.keys(FEATURES))}/`,
    },
    to: { path: "^client_web/features/", pathNot: "^client_web/features/$1/" },
  },
  ...Object.entries(FEATURES).map(([feature, allowed]) => ({
    name: `${feature}-imports-only-listed-features`,
    from: { path: `^client_web/features/${feature}/` },
    to: { path: "^client_web/features/", pathNot: `^client_web/features/${anyOf([feature, ...allowed])}/` },
  })),
];

export default {
  forbidden: rules.map((rule) => ({ ...rule, severity: "error" })),
  options: { exclude: "\\.d\\.ts$", moduleSystems: ["es6"] },
};
