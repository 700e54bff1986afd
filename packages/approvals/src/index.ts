export default function approvals(): void {}
