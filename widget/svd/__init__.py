"""The second lesson's figures. The browser downloads them only for that lesson."""
