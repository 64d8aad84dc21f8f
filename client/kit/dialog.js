/** A modal dialog for a board, which builds its own DOM. */

export { openDialog } from "../ui/dialog.jsx";
