export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/no-unsupported-browser-features": [
      true,
      // The first does no harm where it is unknown. The second would take minmax() for max().
      { ignorePartialSupport: true, ignore: ["prefers-reduced-motion", "css-math-functions"] },
    ],
    // What that plugin can't tell from older uses of the same words.
    "property-disallowed-list": ["gap", "row-gap", "column-gap", "inset", "aspect-ratio"],
    "declaration-property-value-disallowed-list": { "overflow-wrap": ["anywhere"] },
    "function-disallowed-list": ["min", "max", "clamp"],
    "selector-pseudo-class-disallowed-list": ["focus-visible", "is", "where", "has"],
  },
};
