// Small pictures for buttons. They are decoration: each button also has words.

const PATHS = {
  U: "M12 19V5M6 11l6-6 6 6",
  D: "M12 5v14M6 13l6 6 6-6",
  L: "M19 12H5M11 6l-6 6 6 6",
  R: "M5 12h14M13 6l6 6-6 6",
  start: "M6 5v14M18 5l-7 7 7 7",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  end: "M18 5v14M6 5l7 7-7 7",
  play: "M8 5l11 7-11 7z",
  pause: "M9 5v14M15 5v14",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 010 10h-4",
  hint: "M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8z",
  shuffle: "M3 7h3c5 0 5 10 10 10h5M3 17h3c5 0 5-10 10-10h5M18 4l3 3-3 3M18 14l3 3-3 3",
  edit: "M4 20l1-5L16 4l4 4L9 19z",
  picture: "M4 5h16v14H4zM4 16l5-5 4 4 3-3 4 4",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface ButtonProps {
  icon?: keyof typeof PATHS;
  label: string;
  /** Without this the button is dimmed. It keeps the focus, which a disabled one would lose. */
  onClick: (() => void) | undefined;
  isBare?: boolean;
  isPrimary?: boolean;
}

export function Button({ icon, label, onClick, isBare = false, isPrimary = false }: ButtonProps) {
  return (
    <button
      type="button"
      class={`button${isBare ? " bare" : ""}${isPrimary ? " primary" : ""}`}
      title={isBare ? label : undefined}
      aria-disabled={!onClick}
      onClick={onClick}
    >
      {icon && <Icon name={icon} />}
      <span class={isBare ? "unseen" : undefined}>{label}</span>
    </button>
  );
}
