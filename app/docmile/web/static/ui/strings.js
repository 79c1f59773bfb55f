/** Wordings that every view shares. */

import { translator } from "./i18n.js";

export const t = translator({
  cancel: { en: "Cancel", ca: "Cancel·la", es: "Cancelar" },
  loading: { en: "Loading…", ca: "S'està carregant…", es: "Cargando…" },
  retry: { en: "Try again", ca: "Torna-ho a provar", es: "Reintentar" },
  reconnect: {
    en: "Sign in again",
    ca: "Torna a iniciar la sessió",
    es: "Volver a iniciar sesión",
  },
  showMore: {
    en: "Show more ({count})",
    ca: "Mostra'n més ({count})",
    es: "Mostrar más ({count})",
  },
  unreachable: {
    en: "Docmile could not be reached. Check your connection and try again.",
    ca: "No s'ha pogut connectar amb Docmile. Comprova la connexió i torna-ho a provar.",
    es: "No se ha podido conectar con Docmile. Comprueba la conexión e inténtalo de nuevo.",
  },
  interrupted: {
    en: "The connection dropped before the reply ended. Check the history before trying again.",
    ca: "La connexió s'ha tallat abans d'acabar la resposta. Mira l'historial abans de repetir-ho.",
    es: "La conexión se ha cortado antes de acabar la respuesta. Mira el historial antes de repetirlo.",
  },
  badReply: {
    en: "The server gave an unexpected reply ({status}). Try again in a moment.",
    ca: "El servidor ha donat una resposta inesperada ({status}). Torna-ho a provar d'aquí a poc.",
    es: "El servidor ha dado una respuesta inesperada ({status}). Inténtalo de nuevo en un momento.",
  },
  unexpected: {
    en: "Something went wrong on this page. Reload it and try again.",
    ca: "Alguna cosa ha fallat en aquesta pàgina. Torna-la a carregar i prova-ho de nou.",
    es: "Algo ha fallado en esta página. Vuelve a cargarla e inténtalo de nuevo.",
  },
});
