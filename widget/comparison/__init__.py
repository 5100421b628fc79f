"""The main widget's model: from settings to data, fitted methods and a verdict. No markup."""
