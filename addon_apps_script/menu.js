/** The menu, and the sidebar that it opens. */

const WORDINGS = {
  en: {
    open: "Open the assistant",
    retry: "Try again",
    unreachable: "Docmile could not be reached. Check your connection, or tell your administrator.",
  },
  ca: {
    open: "Obre l'assistent",
    retry: "Torna-ho a provar",
    unreachable:
      "No s'ha pogut connectar amb Docmile. Comprova la connexió o avisa qui l'administra.",
  },
  es: {
    open: "Abrir el asistente",
    retry: "Reintentar",
    unreachable:
      "No se ha podido conectar con Docmile. Comprueba la conexión o avisa a quien lo administra.",
  },
};

/** Runs before any consent, when only the menu and the user's locale may be touched. */
function onOpen() {
  const label = WORDINGS[language_()].open;
  DocumentApp.getUi().createAddonMenu().addItem(label, "showSidebar").addToUi();
}

function onInstall() {
  onOpen();
}

function showSidebar() {
  // People may untick scopes when they consent. This stops here and asks them again.
  ScriptApp.requireAllScopes(ScriptApp.AuthMode.FULL);
  const language = language_();
  const page = Object.assign(HtmlService.createTemplateFromFile("sidebar"), WORDINGS[language], {
    language,
    baseUrl: BACKEND_URL,
    documentId: DocumentApp.getActiveDocument().getId(),
    account: Session.getEffectiveUser().getEmail(),
  });
  DocumentApp.getUi().showSidebar(page.evaluate().setTitle("Docmile"));
}

function language_() {
  const code = (Session.getActiveUserLocale() || "").slice(0, 2);
  return code === "ca" || code === "es" ? code : "en";
}
