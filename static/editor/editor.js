/** CodeMirror, as the lab uses it. deno.json and deno.lock pin what is bundled with this. */

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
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
 * Tab is left alone, so that it moves on. Enter indents, as do Ctrl+] and Ctrl+[.
 * @param {HTMLElement} parent @param {string} doc
 * @param {(code: string) => void} onChange @param {() => void} run
 * @returns {(code: string) => void} Replaces the text, as a step that can be undone
 */
export function makeEditor(parent, doc, onChange, run) {
  const runs = () => {
    run();
    return true;
  };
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
      keymap.of([{ key: "Mod-Enter", run: runs }, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": parent.dataset.label ?? "", tabindex: "0" }),
      EditorView.updateListener.of((it) => it.docChanged && onChange(it.state.doc.toString())),
    ],
  });
  parent.replaceChildren(view.dom);
  return (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
}
