const ID = /^[\w-]{1,200}$/;
const HOSTS = ["docs.google.com", "drive.google.com"];
const KEPT = ["tab", "resourcekey"];
// An account or a domain may stand before the id. "/d/e/" is a published copy, with another id.
const PATH = /\/(?:document|file)(?:\/[^/]+)*?\/d\/(?!e\/)([^/]+)/;

/**
 * Where Docmile shows the document that someone pasted, as an id or as any address of it.
 *
 * @param {string} pasted
 */
export function documentPage(pasted) {
  const text = pasted.trim().replace(/^<|>$/g, "");
  if (ID.test(text)) return `/d/${text}`;
  const url = URL.parse(text.includes("://") ? text : `https://${text}`);
  if (!url || !HOSTS.includes(url.hostname)) return null;
  const id = PATH.exec(url.pathname)?.[1] ?? url.searchParams.get("id") ?? "";
  if (!ID.test(id)) return null;
  const query = docsQuery(url.searchParams);
  return query.size ? `/d/${id}?${query}` : `/d/${id}`;
}

/**
 * The part of a query that means the same here as in Google Docs.
 *
 * @param {URLSearchParams} query
 */
export function docsQuery(query) {
  return new URLSearchParams([...query].filter(([name, value]) => KEPT.includes(name) && value));
}
