/** Line icons on a 24-unit grid. */
const PATHS = {
  bag: "M5 8h14l-1 12H6zM9 8V7a3 3 0 0 1 6 0v1",
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  collapse: "M9 6l6 6-6 6",
  edit: "M4 20l1-4.5L16 4.5 19.5 8l-11 11zM14 6.5l3.5 3.5",
  hide: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM6.5 6.5l11 11",
  locate: "M12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12zM12 3v5M12 16v5M3 12h5M16 12h5",
  minus: "M6 12h12",
  more: "M5 11.5v1M12 11.5v1M19 11.5v1",
  offline: "M7 18a4.5 4.5 0 0 1-.5-9M10 6a6 6 0 0 1 8 4.5 3.8 3.8 0 0 1 2 6.5M7 18h10M4 4l16 16",
  open: "M13 5h6v6M19 5l-8 8M17 14v5H5V7h5",
  pin: "M9 4h6l-.5 6 3 4h-11l3-4zM12 14v6",
  plus: "M12 5v14M5 12h14",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5L20 20",
  settings:
    "M4 8h8M16 8h4M4 16h4M12 16h8M14 6a2 2 0 1 0 0 4 2 2 0 0 0 0-4zM10 14a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
  star: "M12 3l2.8 6 6.2.7-4.6 4.5 1.2 6.3-5.6-3.2-5.6 3.2 1.2-6.3L3 9.7 9.2 9z",
  swap: "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
  tag: "M4 4h8l8 8-8 8-8-8zM8.5 8.4v.2",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name, size = 16 }: { name: IconName; size?: number }) {
  return (
    <svg class="icon" width={size} height={size} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface ButtonProps {
  icon: IconName;
  label: string;
  buttonRef?(element: HTMLElement | null): void;
  onClick(): void;
}

export function IconButton(props: ButtonProps) {
  return (
    <button
      type="button"
      ref={props.buttonRef}
      class="quiet icon-button"
      aria-label={props.label}
      title={props.label}
      onClick={props.onClick}
    >
      <Icon name={props.icon} size={18} />
    </button>
  );
}
