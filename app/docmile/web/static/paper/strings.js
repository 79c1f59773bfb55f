import { translator } from "../ui/i18n.js";

export const t = translator({
  document: { en: "Document", ca: "Document", es: "Documento" },
  tabs: { en: "Document tabs", ca: "Pestanyes del document", es: "Pestañas del documento" },
  outline: { en: "Outline", ca: "Esquema", es: "Esquema" },
  header: { en: "Header", ca: "Capçalera", es: "Encabezado" },
  footer: { en: "Footer", ca: "Peu de pàgina", es: "Pie de página" },
  footnote: { en: "Footnote", ca: "Nota a peu de pàgina", es: "Nota al pie" },
  image: { en: "image", ca: "imatge", es: "imagen" },
  hidden: { en: "chip", ca: "xip", es: "chip" },
  hiddenTitle: {
    en: "A dropdown or another element whose content Google shows only in Docs",
    ca: "Un desplegable o un altre element que Google només mostra a Docs",
    es: "Un desplegable u otro elemento que Google solo muestra en Docs",
  },
  dropdown: { en: "dropdown", ca: "desplegable", es: "desplegable" },
  goToFootnote: { en: "Footnote {number}", ca: "Nota {number}", es: "Nota {number}" },
  backToText: {
    en: "Back to the text of footnote {number}",
    ca: "Torna al text de la nota {number}",
    es: "Volver al texto de la nota {number}",
  },
  comments: {
    en: ["1 comment", "{count} comments"],
    ca: ["1 comentari", "{count} comentaris"],
    es: ["1 comentario", "{count} comentarios"],
  },
  blank: {
    en: "There is no text here yet.",
    ca: "Encara no hi ha cap text.",
    es: "Aún no hay ningún texto.",
  },
  keys: {
    en: "Alt + ↓ or ↑ selects a paragraph. Shift + arrows adjusts the selection; Esc clears it.",
    ca: "Alt + ↓ o ↑ selecciona un paràgraf. Maj + fletxes ajusta la selecció; Esc la treu.",
    es: "Alt + ↓ o ↑ selecciona un párrafo. Mayús + flechas ajusta la selección; Esc la quita.",
  },
  selectionLost: {
    en: "The selected text has changed. Select it again, or clear the selection.",
    ca: "El text seleccionat ha canviat. Torna'l a seleccionar o treu la selecció.",
    es: "El texto seleccionado ha cambiado. Vuelve a seleccionarlo o quita la selección.",
  },
  placeLost: {
    en: "That text is no longer in the document.",
    ca: "Aquest text ja no és al document.",
    es: "Ese texto ya no está en el documento.",
  },
});
