// What `karst diff` finds of two recordings: a panel under their panes, and a line in each pane.
import { find, html } from "./dom.js";

/** @param {FindingsSection} section */
function describeSection({ text, columns, rows }) {
    const head = html("tr", {}, html("td"), ...columns.map((name) => html("th", {}, name)));
    const body = rows.map(({ name, values, marked }) =>
        html(
            "tr",
            { class: marked && "marked" },
            html("th", { scope: "row" }, name),
            ...values.map((value) => html("td", {}, value || "-")),
        ),
    );
    const table = html("table", {}, html("thead", {}, head), html("tbody", {}, ...body));
    return html("section", {}, html("p", {}, text), rows.length > 0 && table);
}

/** @param {Findings} findings */
export function showFindings({ verdict, files_differ, sections }) {
    const body = { role: "region", "aria-label": "Findings", tabindex: 0 };
    const panel =
        sections.length === 0
            ? html("p", {}, verdict)
            : html(
                  "details",
                  { open: "" },
                  html("summary", {}, verdict),
                  html("div", body, ...sections.map(describeSection)),
              );
    find("#panes").after(html("div", { id: "findings", class: files_differ && "differ" }, panel));
}

/**
 * The line that says what sets a pane's machine apart.
 * @param {ComparedFile} file
 */
export function describeFile({ at_fault, facts }) {
    const fault = at_fault && html("strong", {}, "At fault");
    return (fault || facts.length > 0) && html("small", {}, fault, facts.join("; "));
}
