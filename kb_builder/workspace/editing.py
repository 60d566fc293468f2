from kb_builder.workspace.folder import Folder


class Editing(Folder):
    pass
