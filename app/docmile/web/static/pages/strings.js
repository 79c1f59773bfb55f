import { translator } from "../ui/i18n.js";

export const t = translator({
  sections: { en: "Sections", ca: "Seccions", es: "Secciones" },
  documents: { en: "Documents", ca: "Documents", es: "Documentos" },
  audits: { en: "Audits", ca: "Auditories", es: "Auditorías" },
  houseStyle: { en: "House style", ca: "Llibre d'estil", es: "Libro de estilo" },
  account: { en: "Account", ca: "Compte", es: "Cuenta" },
  language: { en: "Language", ca: "Llengua", es: "Idioma" },
  model: { en: "Model: {name}", ca: "Model: {name}", es: "Modelo: {name}" },
  noModel: {
    en: "No language model",
    ca: "Sense model de llenguatge",
    es: "Sin modelo de lenguaje",
  },
  signOut: { en: "Sign out", ca: "Tanca la sessió", es: "Cerrar sesión" },
  erase: {
    en: "Disconnect and erase my data",
    ca: "Desconnecta i esborra les meves dades",
    es: "Desconectar y borrar mis datos",
  },
  eraseTitle: {
    en: "Erase all your data?",
    ca: "Vols esborrar totes les teves dades?",
    es: "¿Quieres borrar todos tus datos?",
  },
  eraseText: {
    en: "Docmile will give up its access to your Google account and erase your history, house style and audits. Your documents stay as they are, but their edits can no longer be undone from here.",
    ca: "Docmile renunciarà a l'accés al teu compte de Google i esborrarà el teu historial, el llibre d'estil i les auditories. Els documents queden com estan, però ja no en podràs desfer els canvis des d'aquí.",
    es: "Docmile renunciará al acceso a tu cuenta de Google y borrará tu historial, tu libro de estilo y tus auditorías. Los documentos quedan como están, pero ya no podrás deshacer sus cambios desde aquí.",
  },
  eraseAction: { en: "Erase everything", ca: "Esborra-ho tot", es: "Borrarlo todo" },
  erased: {
    en: "Your data has been erased.",
    ca: "S'han esborrat les teves dades.",
    es: "Tus datos se han borrado.",
  },

  tagline: {
    en: "An assistant you can trust with the real document.",
    ca: "Un assistent a qui pots confiar el document de debò.",
    es: "Un asistente al que puedes confiar el documento de verdad.",
  },
  pitch: {
    en: "Docmile answers, proofreads and edits in your Google Docs, in Catalan, Spanish and English.",
    ca: "Docmile respon, corregeix i edita als teus documents de Google, en català, castellà i anglès.",
    es: "Docmile responde, corrige y edita en tus documentos de Google, en catalán, castellano e inglés.",
  },
  signIn: {
    en: "Sign in with Google",
    ca: "Inicia la sessió amb Google",
    es: "Iniciar sesión con Google",
  },
  signInNote: {
    en: "Google will ask you to let Docmile see and edit your Docs. You can disconnect and erase your data at any time.",
    ca: "Google et demanarà que deixis que Docmile vegi i editi els teus documents. Pots desconnectar-lo i esborrar les teves dades quan vulguis.",
    es: "Google te pedirá que permitas a Docmile ver y editar tus documentos. Puedes desconectarlo y borrar tus datos cuando quieras.",
  },
  promiseAnswers: {
    en: "Answers cite their paragraph",
    ca: "Les respostes citen el paràgraf",
    es: "Las respuestas citan el párrafo",
  },
  promiseEdits: {
    en: "Edits leave your formatting alone",
    ca: "Els canvis respecten el format",
    es: "Los cambios respetan el formato",
  },
  promiseUndo: {
    en: "Every change can be undone",
    ca: "Tots els canvis es poden desfer",
    es: "Todos los cambios se pueden deshacer",
  },
  specimenTitle: { en: "Minutes of the board", ca: "Acta de la junta", es: "Acta de la junta" },
  specimen: {
    en: "The board approved the budget for next year. Each member will |recieve|receive| a copy before the general meeting.",
    ca: "La junta aprova el pressupost de l'any vinent. Cada soci en rebrà una |copia|còpia| abans de l'assemblea general.",
    es: "La junta aprueba el presupuesto del próximo año. Cada socio |recivirá|recibirá| una copia antes de la asamblea general.",
  },

  openTitle: { en: "Open a document", ca: "Obre un document", es: "Abre un documento" },
  openText: {
    en: "Paste the address of any Google Doc that you can open.",
    ca: "Enganxa l'adreça de qualsevol document de Google que puguis obrir.",
    es: "Pega la dirección de cualquier documento de Google que puedas abrir.",
  },
  address: {
    en: "Address of the document",
    ca: "Adreça del document",
    es: "Dirección del documento",
  },
  open: { en: "Open", ca: "Obre", es: "Abrir" },
  badAddress: {
    en: "That is not the address of a Google Doc. Open the document in Google Docs and copy its address from the browser.",
    ca: "Això no és l'adreça d'un document de Google. Obre el document a Google Docs i copia'n l'adreça del navegador.",
    es: "Eso no es la dirección de un documento de Google. Abre el documento en Google Docs y copia su dirección del navegador.",
  },
  recent: { en: "Recent", ca: "Recents", es: "Recientes" },
  noRecent: { en: "Nothing here yet", ca: "Encara no hi ha res", es: "Aún no hay nada" },
  noRecentText: {
    en: "The documents you open will be kept at hand here.",
    ca: "Aquí tindràs a mà els documents que obris.",
    es: "Aquí tendrás a mano los documentos que abras.",
  },
  untitled: { en: "Untitled document", ca: "Document sense títol", es: "Documento sin título" },

  assistant: { en: "Assistant", ca: "Assistent", es: "Asistente" },
  skip: { en: "Skip to the assistant", ca: "Ves a l'assistent", es: "Ir al asistente" },
  togglePanel: {
    en: "Show or hide the assistant",
    ca: "Mostra o amaga l'assistent",
    es: "Mostrar u ocultar el asistente",
  },
  openInDocs: { en: "Open in Google Docs", ca: "Obre a Google Docs", es: "Abrir en Google Docs" },
  refresh: {
    en: "Load the latest version",
    ca: "Carrega la darrera versió",
    es: "Cargar la última versión",
  },
  readOnly: { en: "Cannot edit", ca: "No pots editar", es: "No puedes editar" },
  cannotOpen: {
    en: "The document could not be opened",
    ca: "No s'ha pogut obrir el document",
    es: "No se ha podido abrir el documento",
  },
  allDocuments: {
    en: "Back to documents",
    ca: "Torna als documents",
    es: "Volver a los documentos",
  },
});
