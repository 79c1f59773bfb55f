/** What can go wrong between the sidebar and Google's editor, by code. */

import { translator } from "../ui/i18n.js";

export const t = translator({
  MISSING_SCOPE: {
    en: "Docmile lacks a permission that it needs. Open it again from the Extensions menu and tick every box.",
    ca: "A Docmile li falta un permís. Torna'l a obrir des del menú Extensions i marca totes les caselles.",
    es: "A Docmile le falta un permiso. Vuelve a abrirlo desde el menú Extensiones y marca todas las casillas.",
  },
  SEVERAL_ACCOUNTS: {
    en: "Google is mixing up the accounts signed in to this browser. Open the document in a browser profile or a private window with only {account}.",
    ca: "Google confon els comptes que tens oberts en aquest navegador. Obre el document en un perfil o una finestra privada només amb {account}.",
    es: "Google confunde las cuentas que tienes abiertas en este navegador. Abre el documento en un perfil o una ventana privada solo con {account}.",
  },
  UNREACHABLE: {
    en: "Docmile could not be reached, or took too long. If you were making a change, check the history before trying again.",
    ca: "No s'ha pogut connectar amb Docmile, o ha trigat massa. Si feies un canvi, mira l'historial abans de repetir-ho.",
    es: "No se ha podido conectar con Docmile, o ha tardado demasiado. Si hacías un cambio, mira el historial antes de repetirlo.",
  },
  SELECTION_UNREADABLE: {
    en: "That selection cannot be read. Select some text, or click in the document.",
    ca: "Aquesta selecció no es pot llegir. Selecciona un text o fes clic al document.",
    es: "Esa selección no se puede leer. Selecciona un texto o haz clic en el documento.",
  },
  PLACE_LOST: {
    en: "That text has just changed in the editor. Wait a moment and try again.",
    ca: "Aquest text acaba de canviar a l'editor. Espera un moment i torna-ho a provar.",
    es: "Ese texto acaba de cambiar en el editor. Espera un momento y vuelve a intentarlo.",
  },
  SCRIPT_FAILED: {
    en: "Google Docs did not let Docmile in ({reason}). Check that you are online and may edit this document, then reload it.",
    ca: "Google Docs no ha deixat entrar Docmile ({reason}). Comprova que tens connexió i que pots editar el document, i torna'l a carregar.",
    es: "Google Docs no ha dejado entrar a Docmile ({reason}). Comprueba que tienes conexión y que puedes editar el documento, y vuelve a cargarlo.",
  },
});
