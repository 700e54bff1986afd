import type { ComponentChildren } from "preact";

const PATHS = {
  attach: "M4 5h16v14H4zM4 16l5-5 7 8M14 16l2-2 4 4M15.5 9.5h.01",
  changes: "M6 3h8l5 5v13H6zM12.5 8v6M9.5 11h6M9.5 17h6",
  close: "M6 6l12 12M18 6L6 18",
  fold: "M6 9l6 6 6-6",
  settings: "M4 7h9M17 7h3M15 4v6M4 17h3M11 17h9M9 14v6",
};

interface IconButtonProps {
  icon: keyof typeof PATHS;
  label: string;
  onClick: () => void;
  disabled?: boolean;
  "aria-expanded"?: boolean;
  children?: ComponentChildren;
}

export function IconButton({ icon, label, children, ...button }: IconButtonProps): ComponentChildren {
  return (
    <button type="button" class={`icon-button icon-${icon}`} title={label} {...button}>
      <svg viewBox="0 0 24 24" role="img" aria-label={label}>
        <path d={PATHS[icon]} />
      </svg>
      {children}
    </button>
  );
}
