from kb_builder.workspace.folder import Folder


class Travelling(Folder):
    pass
