"""The browser component that plays a scene, and its Python side. It knows no algorithm."""
