import js from "@eslint/js";

// Undefined names are left to tsc, which knows the browser's.
export default [
    js.configs.recommended,
    { rules: { "no-undef": "off", eqeqeq: ["error", "smart"], "prefer-const": "error" } },
    {
        files: ["cli/**", "core/**"],
        rules: {
            "no-eval": "error",
            "no-restricted-properties": [
                "error",
                ...["outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
            ],
            "no-restricted-syntax": [
                "error",
                {
                    selector: "AssignmentExpression[left.property.name='innerHTML']",
                    message: "Build elements with html(), so that text stays text.",
                },
            ],
        },
    },
];
