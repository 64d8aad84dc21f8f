/** Whole screens, and what every one of them has. */

import { render } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { urlOf } from "../kit/assets.js";
import { LANGUAGES, language, switchLanguage, t } from "../kit/i18n.js";

/** @import { ComponentChildren } from "preact" */

/**
 * Replaces the whole page.
 * @param {ComponentChildren} screen
 */
export function showScreen(screen) {
  render(null, document.body);
  document.body.replaceChildren();
  render(screen, document.body);
}

/** @param {string} title */
export function useTitle(title) {
  useLayoutEffect(() => {
    document.title = title;
  }, [title]);
}

/** @param {Element | null} element something that is not itself a control */
export function focusOn(element) {
  if (!(element instanceof HTMLElement)) return;
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/**
 * A screen that scrolls.
 * @param {{ title?: string, kind?: string, children: ComponentChildren }} props
 */
export function Page({ title, kind = "", children }) {
  useTitle(title ? `${title} · Your Turn` : "Your Turn");
  return (
    <>
      <header class="bar">
        <HomeLink />
        <span class="bar-title">Your Turn</span>
        <LanguageSelect />
      </header>
      <main class={`page stack ${kind}`}>{children}</main>
    </>
  );
}

export function HomeLink() {
  return (
    <a class="button quiet home" href={urlOf("")} aria-label={t("home")}>
      <img src={urlOf("static/icons/icon.svg")} alt="" width="30" height="30" />
    </a>
  );
}

export function LanguageSelect() {
  return (
    <select
      class="input"
      aria-label={t("language")}
      onChange={({ currentTarget }) => switchLanguage(currentTarget.value)}
    >
      {Object.entries(LANGUAGES).map(([tag, name]) => (
        <option key={tag} value={tag} lang={tag} selected={tag === language}>
          {name}
        </option>
      ))}
    </select>
  );
}

export function TranslationNote() {
  return language === "en" ? null : <p class="soft translation-note">{t("language.note")}</p>;
}

/** @param {{ game: string }} props */
export function Cover({ game }) {
  const src = urlOf(`static/games/${game}/cover.svg`);
  return <img class="cover" src={src} alt="" width="160" height="120" />;
}
