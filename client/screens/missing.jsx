/** For an address that leads nowhere. */

import { urlOf } from "../kit/assets.js";
import { t } from "../kit/i18n.js";
import { Page, showScreen } from "../ui/page.jsx";

export function show() {
  showScreen(<Missing title={t("error.not_found")} />);
}

/** @param {{ title: string, children?: import("preact").ComponentChildren }} props */
export function Missing({ title, children }) {
  return (
    <Page title={title} kind="narrow">
      <div class="lid banner">
        <img class="cover" src={urlOf("static/icons/lost.svg")} alt="" width="160" height="120" />
        <h1>{title}</h1>
      </div>
      <div class="panel stack">
        {children}
        <a class="button primary" href={urlOf("")}>
          {t("join.new")}
        </a>
      </div>
    </Page>
  );
}
