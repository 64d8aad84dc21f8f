export { showEntrance } from "./entrance.jsx";
