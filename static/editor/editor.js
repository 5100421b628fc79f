/** CodeMirror, as the lab uses it. deno.json and deno.lock pin what is bundled with this. */

import {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  completionKeymap,
} from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  simplifySelection,
} from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { StyleModule } from "style-mod";
import { nameSources } from "./completion.js";

const MILLISECONDS_TO_LEAVE = 10_000;

// CodeMirror would add a <style>, which a strict policy forbids. An adopted sheet is allowed.
const sheet = new CSSStyleSheet();
document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
StyleModule.mount = (_, modules) =>
  sheet.replaceSync(
    [modules]
      .flat()
      .map((module) => module.getRules())
      .join("\n"),
  );

/**
 * Let the next Tab move the focus. CodeMirror's own Escape allows only two seconds for that, and
 * none if it had a list of completions or a selection to dismiss.
 * @param {EditorView} view
 */
function prepareToLeave(view) {
  if (!closeCompletion(view)) simplifySelection(view);
  view.setTabFocusMode(MILLISECONDS_TO_LEAVE);
  return true;
}

/**
 * Put an editor in `parent`. Tab indents, Shift+Tab dedents, and Escape and then Tab leaves.
 * @param {HTMLElement} parent Its `data-label` names the editor, and its `data-help` is the id of
 *   an element that describes it.
 * @param {string} doc
 * @param {(code: string) => void} onChange
 * @param {() => void} run
 * @param {() => string} otherCode Gives the earlier exercises, whose names are completed too
 * @returns {(code: string) => void} Replaces the text, as a step that can be undone
 */
export function makeEditor(parent, doc, onChange, run, otherCode = () => "") {
  const runs = () => {
    run();
    return true;
  };
  /** @type {Record<string, string>} */
  const attributes = { "aria-label": parent.dataset.label ?? "", tabindex: "0" };
  if (parent.dataset.help) attributes["aria-describedby"] = parent.dataset.help;
  const view = new EditorView({
    doc,
    extensions: [
      lineNumbers(),
      history(),
      python(),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(classHighlighter),
      autocompletion({
        override: nameSources(otherCode),
        selectOnOpen: false, // So Enter and Tab accept only what the student chose.
        interactionDelay: 0,
        maxRenderedOptions: 8, // The list turns pages, and so never needs to scroll.
        icons: false,
        defaultKeymap: false, // It would take Escape first.
      }),
      keymap.of([
        { key: "Mod-Enter", run: runs },
        { key: "Escape", run: prepareToLeave },
        { key: "Tab", run: acceptCompletion },
        indentWithTab,
        ...completionKeymap,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.contentAttributes.of(attributes),
      EditorView.updateListener.of((it) => it.docChanged && onChange(it.state.doc.toString())),
    ],
  });
  parent.replaceChildren(view.dom);
  return (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
}
