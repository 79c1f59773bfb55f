import { translator } from "../ui/i18n.js";

export const t = translator({
  title: { en: "House style", ca: "Llibre d'estil", es: "Libro de estilo" },
  intro: {
    en: "The words you prefer, accept and avoid. Reviews and audits hold documents to them.",
    ca: "Les paraules que prefereixes, acceptes i evites. Les revisions i les auditories les tenen en compte.",
    es: "Las palabras que prefieres, aceptas y evitas. Las revisiones y las auditorías las tienen en cuenta.",
  },
  scope: { en: "Whose style", ca: "De qui és l'estil", es: "De quién es el estilo" },
  personal: { en: "Mine", ca: "El meu", es: "El mío" },
  organisation: { en: "Organisation", ca: "Organització", es: "Organización" },
  adminsOnly: {
    en: "Only an administrator can change the organisation's style. Yours adds to it.",
    ca: "Només un administrador pot canviar l'estil de l'organització. El teu s'hi afegeix.",
    es: "Solo un administrador puede cambiar el estilo de la organización. El tuyo se le añade.",
  },
  import: { en: "Import", ca: "Importa", es: "Importar" },
  importHint: {
    en: "Adds a glossary (CSV or TSV) or a style (TOML or JSON)",
    ca: "Afegeix un glossari (CSV o TSV) o un estil (TOML o JSON)",
    es: "Añade un glosario (CSV o TSV) o un estilo (TOML o JSON)",
  },
  export: { en: "Export", ca: "Exporta", es: "Exportar" },
  imported: { en: "Imported {name}.", ca: "S'ha importat {name}.", es: "Se ha importado {name}." },
  save: { en: "Save", ca: "Desa", es: "Guardar" },
  saved: { en: "Saved.", ca: "S'ha desat.", es: "Guardado." },
  incomplete: {
    en: "The row with “{text}” is incomplete. Fill it in or remove it.",
    ca: "La fila amb «{text}» és incompleta. Omple-la o elimina-la.",
    es: "La fila con «{text}» está incompleta. Rellénala o elimínala.",
  },
  unsaved: {
    en: "There are unsaved changes.",
    ca: "Hi ha canvis sense desar.",
    es: "Hay cambios sin guardar.",
  },

  preferred: { en: "Preferred terms", ca: "Termes preferits", es: "Términos preferidos" },
  preferredHint: {
    en: "Wherever a text has the first, Docmile offers the second.",
    ca: "On el text digui el primer, Docmile proposarà el segon.",
    es: "Donde el texto diga el primero, Docmile propondrá el segundo.",
  },
  banned: { en: "Banned terms", ca: "Termes prohibits", es: "Términos prohibidos" },
  bannedHint: {
    en: "Pointed out, but never changed for you.",
    ca: "S'assenyalen, però no es canvien mai automàticament.",
    es: "Se señalan, pero nunca se cambian automáticamente.",
  },
  avoid: { en: "Instead of", ca: "En lloc de", es: "En lugar de" },
  use: { en: "Write", ca: "Escriu", es: "Escribe" },
  term: { en: "Term", ca: "Terme", es: "Término" },
  note: { en: "Why (optional)", ca: "Motiu (opcional)", es: "Motivo (opcional)" },
  add: { en: "Add a term", ca: "Afegeix un terme", es: "Añadir un término" },
  remove: { en: "Remove this term", ca: "Elimina aquest terme", es: "Eliminar este término" },
  filter: { en: "Find a term", ca: "Cerca un terme", es: "Buscar un término" },
  accepted: { en: "Accepted words", ca: "Paraules acceptades", es: "Palabras aceptadas" },
  acceptedHint: {
    en: "Names and jargon that are never misspelt. One on each line.",
    ca: "Noms i tecnicismes que no s'han de marcar com a faltes. Un a cada línia.",
    es: "Nombres y tecnicismos que no deben marcarse como faltas. Uno en cada línea.",
  },
  notes: {
    en: "Notes for the model",
    ca: "Indicacions per al model",
    es: "Indicaciones para el modelo",
  },
  notesHint: {
    en: "Tone, audience and anything else a language model should bear in mind.",
    ca: "El to, el públic i tot el que hagi de tenir present un model de llenguatge.",
    es: "El tono, el público y todo lo que deba tener presente un modelo de lenguaje.",
  },
  disabled_rules: { en: "Rules turned off", ca: "Regles desactivades", es: "Reglas desactivadas" },
  disabled_rulesHint: {
    en: "One id on each line, such as spacing or ca.old-diacritics.",
    ca: "Un identificador a cada línia, com ara spacing o ca.old-diacritics.",
    es: "Un identificador en cada línea, como spacing o ca.old-diacritics.",
  },
  restore: {
    en: ["Show 1 dismissed highlight again", "Show {count} dismissed highlights again"],
    ca: ["Torna a mostrar 1 observació ignorada", "Torna a mostrar {count} observacions ignorades"],
    es: [
      "Volver a mostrar 1 observación ignorada",
      "Volver a mostrar {count} observaciones ignoradas",
    ],
  },
});
